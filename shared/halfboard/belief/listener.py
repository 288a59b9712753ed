"""Reading news from one player's frames of a live blind or fog game."""

from collections import Counter

import chess

from halfboard.belief import calls
from halfboard.belief.news import Joined, News
from halfboard.compiled.bitboards import signed
from halfboard.protocol.frames import Announcement, Frame


class Listener:
    def __init__(self) -> None:
        self._last: Frame | None = None
        self._calls: list[Announcement] = []
        self._next_call = 0
        self._tried: chess.Square | None = None
        self._stuck = 0

    def note_piece(self, square: chess.Square) -> None:
        """Say which piece the player is trying, since `wont_help` does not name it."""
        self._tried = square

    def read(self, frame: Frame) -> News | None:
        """Return None if the frame tells nothing of the hidden pieces, or shows them all."""
        if frame.truth:
            return None
        last, self._last = self._last, frame
        heard = [call for call in frame.announcements if call.n >= self._next_call]
        self._next_call += len(heard)
        if last and frame.view.ply == last.view.ply:
            return self._within_turn(frame, heard) if heard or frame.touched else None
        self._calls, self._stuck = [it for it in heard if it.ply >= frame.view.ply - 1], 0
        evidence = calls.evidence_in(frame, self._calls)
        if last is None or frame.view.ply > last.view.ply + 1:
            taken = (calls.KINDS_TALLIED_AS[it] for it in Counter(frame.captures.by_you).elements())
            return News(Joined(calls.starting_army(frame), frame.view.ply, tuple(taken)), evidence)
        if last.view.to_move == frame.you:
            return News(calls.own_move(last, frame, self._calls), evidence)
        return News(calls.heard_move(last, frame, self._calls), evidence)

    def _within_turn(self, frame: Frame, heard: list[Announcement]) -> News:
        self._calls += heard
        is_stuck = any(it.text == "wont_help" and it.by == frame.you for it in heard)
        if is_stuck and self._tried is not None:
            self._stuck |= signed(1 << calls.own_square(frame, self._tried))
        return News(None, calls.evidence_in(frame, self._calls, self._stuck))
