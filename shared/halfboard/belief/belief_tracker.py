"""Keeping a belief up to date with one player's frames."""

from collections import Counter
from typing import get_args

import chess
from chess import KING, PAWN, PieceType, Square

from halfboard.belief.belief import Belief, standing_on
from halfboard.belief.failed_tries import learn_from_own, learn_from_theirs
from halfboard.belief.hidden_moves import HiddenMove, advance, castle
from halfboard.belief.kriegspiel import (
    learn_of_capturing_pawns,
    learn_of_directions,
    learn_of_pawn_captures,
    likeliest_captured,
)
from halfboard.belief.lines import advancement, forward, king_of
from halfboard.protocol.frames import Announcement, Frame
from halfboard.rules.rulesets import Taken
from halfboard.rules.types import TryCall, side

MOVES_TO_FORGET = 30
"""After about so many unseen moves, more would spread the pieces no further."""

_CALLS = get_args(TryCall)


class BeliefTracker:
    """It reads the frames of a live blind game, and ignores all others."""

    belief: Belief
    """Set once the first frame has been observed."""

    def __init__(self) -> None:
        self._last: Frame | None = None
        self._next_call = 0
        self._try: chess.Move | None = None
        self._after_illegal_move = False
        self._took_on: Square | None = None

    def note_try(self, move: chess.Move) -> None:
        """Say what the player is trying, since the moderator's answer does not."""
        self._try = move

    def observe(self, frame: Frame) -> None:
        if frame.you is None:
            raise ValueError("a belief needs a player's frames")
        if frame.truth:
            return
        last, self._last = self._last, frame
        new_calls = [said for said in frame.announcements if said.n >= self._next_call]
        self._next_call = new_calls[-1].n + 1 if new_calls else self._next_call
        if last is None or frame.view.ply > last.view.ply + 1:
            self._start_over(frame)
            return
        for said in new_calls:
            if said.ply != last.view.ply:
                continue
            if said.text in _CALLS:
                self._learn_from_failed_try(said, last)
            elif said.text in ("has_any", "no_any") and said.by == frame.you:
                has_any = said.text == "has_any"
                learn_of_pawn_captures(self.belief, has_any=has_any, in_check=last.view.check)
        if frame.view.ply > last.view.ply:
            words = {said.text.partition("_")[2] for said in new_calls}
            if last.view.to_move == frame.you:
                self._follow_own_move(last, frame, words)
            else:
                self._follow_their_move(last, frame, words)
            self._try, self._after_illegal_move = None, False
            self._learn_of_checks(frame)
            if frame.view.to_move == frame.you:
                self._learn_from_kriegspiel_calls(frame, new_calls)

    def _learn_from_kriegspiel_calls(self, frame: Frame, new_calls: list[Announcement]) -> None:
        for said in (said for said in new_calls if said.directions):
            learn_of_directions(self.belief, said.directions)
        if frame.ruleset.announces_pawn_captures:
            squares = [chess.parse_square(name) for said in new_calls for name in said.squares]
            has_any, in_check = not frame.cannot_capture_with_pawn, frame.view.check
            if squares:
                learn_of_capturing_pawns(self.belief, squares, in_check=in_check)
            else:
                learn_of_pawn_captures(self.belief, has_any=has_any, in_check=in_check)

    def _learn_from_failed_try(self, said: Announcement, last: Frame) -> None:
        if said.by != last.you:
            self._after_illegal_move |= said.text == "illegal_move" and last.ruleset.touch_move
            learn_from_theirs(self.belief, said.text, in_check=last.view.check)
        elif self._try:
            learn_from_own(self.belief, self._try, said.text, in_check=last.view.check)
            self._try = None

    def _follow_own_move(self, last: Frame, frame: Frame, words: set[str]) -> None:
        belief, move = self.belief, chess.Move.from_uci(frame.view.last_move or "")
        self._took_on = None
        for taken in _taken(frame) - _taken(last):
            passed = forward(belief.color) if "moved_captured_ep" in words else 0
            named = [chess.parse_square(said.square) for said in frame.announcements if said.square]
            square = named[-1] if named and not passed else move.to_square + passed
            belief.remove(likeliest_captured(belief, taken, square), square)
            self._took_on = move.to_square
        belief.own = _piece_map(frame.view.board, not belief.color)
        path = chess.scan_forward(chess.between(move.from_square, move.to_square))
        belief.refute(standing_on([*path, *belief.own]))

    def _follow_their_move(self, last: Frame, frame: Frame, words: set[str]) -> None:
        belief = self.belief
        if words & {"castled_kingside", "castled_queenside"}:
            castle(belief, kingside="castled_kingside" in words)
            return
        lost = belief.own.keys() - _piece_map(frame.view.board, not belief.color).keys()
        heard = HiddenMove(
            captured_on=min(lost, default=None),
            en_passant="moved_captured_ep" in words,
            promoted="promoted" in words,
            was_in_check=last.view.check,
            after_illegal_move=self._after_illegal_move,
            lost_piece_on=self._took_on,
        )
        advance(belief, heard)
        if lost and not heard.en_passant:
            belief.confirm(standing_on(lost))

    def _learn_of_checks(self, frame: Frame) -> None:
        belief, is_own_turn = self.belief, frame.view.to_move == frame.you
        checks = belief.attacking(king_of(belief.own))
        if frame.view.check and is_own_turn:
            belief.refute({KING: checks[KING]})
            belief.confirm(checks)
        else:
            belief.refute(checks)
        exposed = {square: 1 - chance for square, chance in enumerate(belief.king_safety())}
        if frame.view.check and not is_own_turn:
            belief.confirm({KING: exposed})
        else:
            belief.refute({KING: exposed})

    def _start_over(self, frame: Frame) -> None:
        """Rebuild the belief from one `joined` frame: the start, the calls and the tally."""
        hidden = not side(frame.you or "w")
        start = frame.start_board or chess.STARTING_BOARD_FEN
        belief = self.belief = Belief(hidden, _piece_map(start, hidden), {})
        own_turn = frame.view.to_move == frame.you
        their_moves = (frame.view.ply + own_turn) // 2
        for _ in range(min(their_moves, MOVES_TO_FORGET)):
            advance(belief, HiddenMove())
        for said in frame.announcements:
            if said.by != frame.you and said.text.endswith("_promoted"):
                _promote_foremost(belief)
        for taken in _taken(frame).elements():
            belief.remove(likeliest_captured(belief, taken, None), None)
        belief.own = _piece_map(frame.view.board, not hidden)
        doubt = min(their_moves, MOVES_TO_FORGET) / 5000
        for piece in belief.pieces:
            pairs = zip(piece.chances, belief.anywhere(piece.kind), strict=True)
            belief.revise(piece, [chance + doubt * allowed for chance, allowed in pairs])
        self._try, self._after_illegal_move, self._took_on = None, False, None
        self._learn_of_checks(frame)


def _promote_foremost(belief: Belief) -> None:
    progress = {square: float(advancement(belief.color, square)) for square in chess.SQUARES}
    if pawns := [piece for piece in belief.pieces if piece.kind == PAWN]:
        foremost = max(pawns, key=lambda pawn: pawn.share(progress))
        foremost.kind = chess.QUEEN
        belief.revise(foremost, belief.anywhere(chess.QUEEN))


def _piece_map(placement: str, color: chess.Color) -> dict[Square, PieceType]:
    board = chess.BaseBoard(placement)
    pieces = board.piece_map(mask=board.occupied_co[color])
    return {square: piece.piece_type for square, piece in pieces.items()}


def _taken(frame: Frame) -> Counter[Taken]:
    return Counter(dict(sorted(frame.captures.by_you.items())))
