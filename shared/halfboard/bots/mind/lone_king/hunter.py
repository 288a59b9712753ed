"""Following a lone king from move to move, and choosing tries against it."""

from collections.abc import Sequence

import numpy as np

from halfboard.belief.belief import Belief
from halfboard.bots.mind.lone_king.answers import Hunt, State, unattacked
from halfboard.bots.mind.lone_king.moves_to_mate import load_networks
from halfboard.bots.mind.lone_king.search import searched_tries
from halfboard.bots.mind.lone_king.whereabouts import STYLES, after_step, narrowed
from halfboard.compiled.bitboards import KING


class Hunter:
    def __init__(self, belief: Belief) -> None:
        self._belief = belief
        self._whereabouts = np.zeros((STYLES, 64))

    def before_king_moves(self) -> None:
        kings, free = self._kings, unattacked(self._belief.evidence.viewer.army)
        self._whereabouts = after_step(narrowed(self._whereabouts, kings), kings, free)

    def costs(self, widths: Sequence[int]) -> dict[int, float]:
        """Return the best tries, each as 64 times its source plus its target, with their costs."""
        evidence = self._belief.evidence
        rules, movable = evidence.viewer.rules, evidence.free & ~evidence.stuck
        hunt = Hunt(rules.touch_move, rules.tells_directions, rules.stalemate_wins, load_networks())
        self._whereabouts = narrowed(self._whereabouts, self._kings)
        state = State(evidence.viewer.army, self._kings, self._whereabouts, movable)
        return searched_tries(state, hunt, widths)

    @property
    def _kings(self) -> int:
        return int(np.bitwise_or.reduce(self._belief.population.rows[:, KING]))
