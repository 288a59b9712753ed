"""The Sentry bot: it keeps everything guarded, always recaptures, and escorts its pawns.

It shares no code with the mind, so it serves as a sparring partner of another school.
"""

import random

import chess

from halfboard.bots.bot import Bot
from halfboard.bots.from_frame import check_squares, tries
from halfboard.protocol.frames import Frame
from halfboard.rules.advance import advanced
from halfboard.rules.kriegspiel import is_pawn_capture
from halfboard.views.board import visible_board

CAPTURES_TO_HUNT = 12
"""Once it has taken so many, staying behind its pawns wins nothing."""

_VALUES = dict(zip(chess.PIECE_TYPES, (1, 3, 3, 5, 9, 0), strict=True))
_RECAPTURE, _PAWN_CAPTURE, _TAKING_THE_CHECKER = 100, 50, 5
_UNGUARDED = 0.6
_SECOND_GUARD = 0.04
_PAWN_STEP = 0.1
_BEHIND_THE_PAWNS, _AHEAD_OF_THE_PAWNS = 0.03, 0.25
_AFTER_ITS_OWN_CAPTURE = 0.3
_NOISE = 0.1


class Sentry(Bot):
    def __init__(self, rng: random.Random) -> None:
        super().__init__(rng)
        self._own = self._lost = chess.SquareSet()
        self._exposed: chess.Square | None = None
        self._taken = self._ply = 0
        self._tried: list[chess.Move] = []

    def observe(self, frame: Frame) -> None:
        if frame.truth or (frame.view.ply == self._ply and self._own):
            return
        own = chess.SquareSet(visible_board(frame).occupied_co[frame.you == "w"])
        taken = sum(frame.captures.by_you.values())
        if frame.view.to_move == frame.you:
            self._lost = self._own - own
        elif frame.view.last_move:
            target = chess.Move.from_uci(frame.view.last_move).to_square
            self._exposed = target if taken > self._taken else None
        self._own, self._taken, self._ply, self._tried = own, taken, frame.view.ply, []

    def choose(self, frame: Frame) -> chess.Move:
        board = visible_board(frame)
        stuck = {
            it.from_square for it in self._tried if frame.ruleset.touch_move and not frame.touched
        }
        moves = [it for it in tries(frame) if it not in self._tried and it.from_square not in stuck]
        move = max(moves or tries(frame), key=lambda move: self._worth(frame, board, move))
        self._tried.append(move)
        return move

    def _worth(self, frame: Frame, board: chess.Board, move: chess.Move) -> float:
        kind = board.piece_type_at(move.from_square) or chess.PAWN
        worth = _formation(advanced(board, move), board.turn, self._taken >= CAPTURES_TO_HUNT)
        worth += self.rng.gauss(0, _NOISE)
        if move.to_square in self._lost:
            return worth + _RECAPTURE - _VALUES[kind]
        if is_pawn_capture(board, move.from_square, move.to_square):
            # Under touch-move, a pawn that finds nothing to take has to step forward.
            is_free = not frame.ruleset.touch_move or frame.touched
            worth += _PAWN_CAPTURE * (-1 if frame.cannot_capture_with_pawn else 1 if is_free else 0)
        if frame.view.check and kind != chess.KING:
            worth += _TAKING_THE_CHECKER * (1 if move.to_square in check_squares(board) else -10)
        return worth + _AFTER_ITS_OWN_CAPTURE * _VALUES[kind] * (move.from_square == self._exposed)


def _formation(board: chess.Board, color: chess.Color, is_hunting: bool) -> float:
    own, total = board.piece_map(mask=board.occupied_co[color]), 0.0
    ranks = {square: square // 8 if color else 7 - square // 8 for square in own}
    once = twice = 0
    for reach in map(board.attacks_mask, own):
        once, twice = once | reach, twice | once & reach
    pawns = [ranks[square] for square in board.pieces(chess.PAWN, color)]
    front = 7 if is_hunting else sum(pawns) / len(pawns) if pawns else 3
    for square, piece in own.items():
        kind, rank = piece.piece_type, ranks[square]
        total += _VALUES[kind] + _SECOND_GUARD * (twice >> square & 1) * rank
        if kind != chess.KING and not once >> square & 1:
            total -= _UNGUARDED * (1 + rank / 3)
        if kind == chess.PAWN:
            total += _PAWN_STEP * rank * (1 + rank / 4)
        else:
            total += _BEHIND_THE_PAWNS * rank - _AHEAD_OF_THE_PAWNS * max(0, rank - front)
    return total
