"""Following a lone king from frame to frame, and choosing tries against it."""

from collections.abc import Sequence

import numpy as np

from halfboard.belief.positions.position_tracker import PositionTracker
from halfboard.bots.general.lone_king.answers import Hunt, State, unattacked
from halfboard.bots.general.lone_king.rook_mate import load_network
from halfboard.bots.general.lone_king.search import searched_tries
from halfboard.bots.general.lone_king.whereabouts import STYLES, after_step, narrowed
from halfboard.compiled.bitboards import KING
from halfboard.protocol.frames import Frame


class Hunter:
    def __init__(self, tracker: PositionTracker) -> None:
        self._tracker = tracker
        self._whereabouts = np.zeros((STYLES, 64))

    def before_king_moves(self) -> None:
        kings, free = self._kings, unattacked(self._tracker.evidence.viewer.army)
        self._whereabouts = after_step(narrowed(self._whereabouts, kings), kings, free)

    def costs(self, frame: Frame, widths: Sequence[int]) -> dict[int, float]:
        """Return the best tries, each as 64 times its source plus its target, with their costs."""
        rules, evidence = frame.ruleset, self._tracker.evidence
        stalemate_wins = frame.variant.stalemate_loses
        hunt = Hunt(rules.touch_move, rules.tells_check_directions, stalemate_wins, load_network())
        self._whereabouts = narrowed(self._whereabouts, self._kings)
        movable = evidence.free & ~evidence.stuck
        state = State(evidence.viewer.army, self._kings, self._whereabouts, movable)
        return searched_tries(state, hunt, widths)

    @property
    def _kings(self) -> int:
        return int(np.bitwise_or.reduce(self._tracker.population.rows[:, KING]))
