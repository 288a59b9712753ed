"""The Lookout bot, for Fog of War. It assumes that each piece is still where it was last seen."""

import random
from collections import Counter

import chess

from halfboard.bots.bot import Bot
from halfboard.bots.from_frame import clear_squares, tries
from halfboard.protocol.frames import Frame
from halfboard.rules.advance import advanced
from halfboard.rules.endings import position_key
from halfboard.rules.fog import FogBoard, sight
from halfboard.views.board import visible_board

# In pawns.
_VALUES = dict(zip(chess.PIECE_TYPES, (1, 3, 3, 5, 9, 1000), strict=True))
_PER_SQUARE_SEEN = 0.03
_PER_SQUARE_THAT_MAY_HIDE_A_CHECK = 0.08
_PER_RANK_OF_A_PAWN = 0.1
_PER_REPETITION = 0.5
_UNGUARDED_SHARE = 0.08
"""Of a piece's value, for standing where an unseen piece could take it for nothing."""
_NOISE = 0.08


class Lookout(Bot):
    def __init__(self, rng: random.Random) -> None:
        super().__init__(rng)
        self._last_seen: dict[chess.Square, chess.Piece] = {}
        self._reached: Counter[bytes] = Counter()

    def observe(self, frame: Frame) -> None:
        if frame.view.ply == 0:
            start = chess.BaseBoard(frame.start_board or chess.STARTING_BOARD_FEN)
            self._last_seen = start.piece_map()
        clear, color = clear_squares(frame), frame.you == "w"
        in_fog = {at: piece for at, piece in self._last_seen.items() if at not in clear}
        in_view = visible_board(frame).piece_map()
        for at, piece in in_view.items():
            if piece.color != color and self._last_seen.get(at) != piece:
                _forget_nearest(in_fog, piece, at)
        self._last_seen = {at: it for at, it in (in_fog | in_view).items() if it.color != color}

    def choose(self, frame: Frame) -> chess.Move:
        if frame.view.visible is None:
            raise ValueError("this bot plays only Fog of War")
        seen = visible_board(frame)
        supposed = FogBoard(seen.fen())
        for at, piece in self._last_seen.items():
            supposed.set_piece_at(at, piece)
        move = max(tries(frame), key=lambda move: self._worth(seen, supposed, move))
        self._reached[position_key(advanced(seen, move))] += 1
        return move

    def _worth(self, seen: chess.Board, supposed: chess.Board, move: chess.Move) -> float:
        color, after = seen.turn, advanced(supposed, move)
        gain = _material(after, color) - _material(supposed, color)
        clear = sight(after, color)
        is_pawn = seen.piece_type_at(move.from_square) == chess.PAWN
        ranks = abs(chess.square_rank(move.to_square) - chess.square_rank(move.from_square))
        return (
            gain
            - _worst_loss(after, color)
            - _UNGUARDED_SHARE * _unguarded_value(after, color)
            - _PER_SQUARE_THAT_MAY_HIDE_A_CHECK * chess.popcount(_checking_squares(after) & ~clear)
            - _PER_REPETITION * self._reached[position_key(advanced(seen, move))]
            + _PER_SQUARE_SEEN * chess.popcount(clear)
            + _PER_RANK_OF_A_PAWN * ranks * is_pawn
            + self.rng.gauss(0, _NOISE)
        )


def _forget_nearest(
    in_fog: dict[chess.Square, chess.Piece], piece: chess.Piece, seen_at: chess.Square
) -> None:
    """A piece that comes into view has left wherever it was."""
    places = [at for at, other in in_fog.items() if other == piece]
    if places:
        del in_fog[min(places, key=lambda at: chess.square_manhattan_distance(at, seen_at))]


def _material(board: chess.Board, color: chess.Color) -> int:
    pieces = board.piece_map().values()
    return sum(_VALUES[it.piece_type] * (1 if it.color == color else -1) for it in pieces)


def _worst_loss(board: chess.Board, color: chess.Color) -> int:
    """Return the most that the other side's next capture gains, after one recapture."""
    losses = [0]
    for at, piece in board.piece_map(mask=board.occupied_co[color]).items():
        takers = board.piece_map(mask=board.attackers_mask(not color, at)).values()
        if takers:
            is_guarded = piece.piece_type != chess.KING and board.is_attacked_by(color, at)
            cheapest = min(_VALUES[taker.piece_type] for taker in takers)
            losses.append(_VALUES[piece.piece_type] - cheapest * is_guarded)
    return max(losses)


def _unguarded_value(board: chess.Board, color: chess.Color) -> int:
    pieces = board.piece_map(mask=board.occupied_co[color] & ~board.kings).items()
    return sum(_VALUES[it.piece_type] for at, it in pieces if not board.is_attacked_by(color, at))


def _checking_squares(board: chess.Board) -> chess.Bitboard:
    """Return the squares from which a piece could take the king of the side that has moved."""
    probe, squares = board.copy(stack=False), chess.BB_EMPTY
    for king in board.pieces(chess.KING, not board.turn):
        probe.set_piece_at(king, chess.Piece(chess.QUEEN, not board.turn))
        squares |= probe.attacks_mask(king) | chess.BB_KNIGHT_ATTACKS[king]
    return squares
