"""The Casual bot. It keeps no picture of the other side, and tries moves until one is legal."""

import random
from typing import get_args

import chess

from halfboard.bots.bot import Bot
from halfboard.bots.from_frame import check_squares, geometric_moves, tries
from halfboard.protocol.frames import Frame
from halfboard.rules.advance import advanced
from halfboard.rules.types import TryCall, side
from halfboard.views.board import visible_board

MAX_TRIES = 25

_CALLS = get_args(TryCall)
_VALUES = {chess.PAWN: 1, chess.KNIGHT: 3, chess.BISHOP: 3, chess.ROOK: 5, chess.QUEEN: 9}


class Casual(Bot):
    def __init__(self, rng: random.Random) -> None:
        super().__init__(rng)
        self._ply = -1
        self._own = chess.SquareSet()
        self._just_lost = chess.SquareSet()
        self._calls: dict[int, str] = {}
        self._tried: list[chess.Move] = []
        self._stuck: set[chess.Square] = set()

    def observe(self, frame: Frame) -> None:
        if frame.you is None:
            raise ValueError("a bot needs a player's frames")
        if frame.view.ply != self._ply:
            own = chess.SquareSet(visible_board(frame).occupied_co[side(frame.you)])
            self._just_lost = self._own - own if frame.view.ply == self._ply + 1 else own - own
            self._ply, self._own = frame.view.ply, own
            self._calls, self._tried, self._stuck = {}, [], set()
        # Failed tries are counted from the moderator's calls, so that the limit survives a restart.
        for said in frame.announcements:
            if said.ply == self._ply and said.text in _CALLS and said.n not in self._calls:
                self._calls[said.n] = said.text
                if said.text == "wont_help" and self._tried:
                    self._stuck.add(self._tried[-1].from_square)

    def choose(self, frame: Frame) -> chess.Move | None:
        if len(self._calls) >= MAX_TRIES:
            return None
        board = visible_board(frame)
        if frame.truth:
            return max(board.legal_moves, key=lambda move: self._vanilla_score(board, move))
        if frame.view.visible is not None:
            return max(tries(frame), key=lambda move: self._fog_score(board, move))

        candidates = self._candidates(board, frame.touched)
        if not candidates:
            return None
        if frame.view.check:
            move = self._answer_check(board, candidates)
        elif frame.touched:
            # A piece that can move at all can move to the nearest square on one of its lines.
            move = min(candidates, key=lambda move: _length(move) + self.rng.random())
        else:
            move = max(candidates, key=lambda move: self._blind_score(board, move))
        self._tried.append(move)
        return move

    def _candidates(self, board: chess.Board, touched: str | None) -> list[chess.Move]:
        sources = [chess.parse_square(touched)] if touched else self._own - self._stuck
        moves = (move for source in sources for move in geometric_moves(board, source))
        return [move for move in moves if move not in self._tried]

    def _answer_check(self, board: chess.Board, candidates: list[chess.Move]) -> chess.Move:
        king = board.king(board.turn)
        helpful = check_squares(board)

        def urgency(move: chess.Move) -> tuple[int, bool, float]:
            if move.from_square == king:
                rank = 0 if board.is_castling(move) else 3
            else:
                # En passant can take the checker from a square off the king's lines.
                is_pawn = board.piece_type_at(move.from_square) == chess.PAWN
                rank = 2 if move.to_square in helpful else int(is_pawn and _is_diagonal(move))
            # Most checks can be met on a square near the king.
            distance = chess.square_distance(move.to_square, king or 0)
            return rank, move.to_square in self._just_lost, 2 * self.rng.random() - distance

        return max(candidates, key=urgency)

    def _blind_score(self, board: chess.Board, move: chess.Move) -> float:
        piece = board.piece_type_at(move.from_square)
        value = _VALUES.get(piece or 0, 10)
        if move.to_square in self._just_lost:
            return 100 - value
        score = 3 * self.rng.random() + _progress(board, move) - 0.15 * _length(move)
        return score + (0.6 if piece == chess.PAWN else 0)

    def _vanilla_score(self, board: chess.Board, move: chess.Move) -> float:
        if board.gives_checkmate(move):
            return 1000
        gain = _VALUES.get(board.piece_type_at(move.to_square) or 0, 0)
        if board.is_attacked_by(not board.turn, move.to_square):
            gain -= _VALUES.get(board.piece_type_at(move.from_square) or 0, 0)
        return 2 * gain + 2 * self.rng.random() + _progress(board, move)

    def _fog_score(self, board: chess.Board, move: chess.Move) -> float:
        if board.piece_type_at(move.to_square) == chess.KING:
            return 1000
        after = advanced(board, move)
        kings = after.pieces(chess.KING, board.turn)
        is_exposed = any(after.is_attacked_by(after.turn, king) for king in kings)
        return self._vanilla_score(board, move) - 100 * is_exposed


def _progress(board: chess.Board, move: chess.Move) -> float:
    """Score a move as a beginner would: castle, promote, bring pieces out, stand guarded."""
    if move.promotion == chess.QUEEN or board.is_castling(move):
        return 3
    piece = board.piece_type_at(move.from_square)
    if piece == chess.KING:
        return -1
    is_at_home = chess.square_rank(move.from_square) == (0 if board.turn else 7)
    develops = is_at_home and piece in (chess.KNIGHT, chess.BISHOP)
    is_guarded = bool(board.attackers(board.turn, move.to_square) - {move.from_square})
    return 0.8 * develops + 0.7 * is_guarded


def _length(move: chess.Move) -> int:
    return chess.square_distance(move.from_square, move.to_square)


def _is_diagonal(move: chess.Move) -> bool:
    return chess.square_file(move.from_square) != chess.square_file(move.to_square)
