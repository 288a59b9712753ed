"""Tracking repetition and the fifty-move rule, as far as one side's own pieces show them."""

from collections import Counter

import chess

from halfboard.belief.lines import PieceMap
from halfboard.protocol.frames import Frame


class History:
    def __init__(self) -> None:
        self._visits: Counter[frozenset[tuple[int, int]]] = Counter()
        self._pawns: set[chess.Square] | None = None
        self._ply = -1
        self._reset_at = 0

    @property
    def idle_moves(self) -> int:
        """An upper bound on the fifty-move count, since the other side's pawn moves are hidden."""
        return (self._ply - self._reset_at) // 2

    def visits(self, piece_map: PieceMap) -> int:
        return self._visits[frozenset(piece_map.items())]

    def observe(self, frame: Frame, piece_map: PieceMap) -> None:
        if frame.view.ply == self._ply:
            return
        self._ply = frame.view.ply
        pawns = {square for square, kind in piece_map.items() if kind == chess.PAWN}
        resets = [said.ply + 1 for said in frame.announcements if "captured" in said.text]
        if self._pawns not in (None, pawns):
            resets.append(self._ply)
        self._pawns = pawns
        if max(resets, default=0) > self._reset_at:
            self._reset_at = max(resets)
            self._visits.clear()
        if frame.view.to_move != frame.you or not self._visits:
            self._visits[frozenset(piece_map.items())] += 1
