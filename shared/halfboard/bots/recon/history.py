"""What a player can know of the automatic draws: its own half of each position."""

from collections import Counter

import chess

from halfboard.belief.lines import Men
from halfboard.protocol.frames import Frame


class History:
    def __init__(self) -> None:
        self._visits: Counter[frozenset[tuple[int, int]]] = Counter()
        self._pawns: set[chess.Square] | None = None
        self._ply = -1
        self._reset_at = 0

    @property
    def idle_moves(self) -> int:
        """At least as many as count towards the fifty: the other side's pawns go unheard."""
        return (self._ply - self._reset_at) // 2

    def visits(self, men: Men) -> int:
        return self._visits[frozenset(men.items())]

    def observe(self, frame: Frame, men: Men) -> None:
        if frame.view.ply == self._ply:
            return
        self._ply = frame.view.ply
        pawns = {square for square, kind in men.items() if kind == chess.PAWN}
        resets = [said.ply + 1 for said in frame.announcements if "captured" in said.text]
        if self._pawns not in (None, pawns):
            resets.append(self._ply)
        self._pawns = pawns
        if max(resets, default=0) > self._reset_at:
            self._reset_at = max(resets)
            self._visits.clear()
        if frame.view.to_move != frame.you or not self._visits:
            self._visits[frozenset(men.items())] += 1
