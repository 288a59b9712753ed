"""Following a lone king from move to move, and choosing tries against it."""

from collections.abc import Sequence

import numpy as np

from halfboard.belief.belief import Belief
from halfboard.bots.mind.lone_king.answers import FAILED, Hunt, State, answered, unattacked
from halfboard.bots.mind.lone_king.moves_to_mate import load_networks
from halfboard.bots.mind.lone_king.search import searched_tries
from halfboard.bots.mind.lone_king.whereabouts import STYLES, after_step, narrowed
from halfboard.compiled.bitboards import KING


class Hunter:
    def __init__(self, belief: Belief) -> None:
        self._belief = belief
        self._whereabouts = np.zeros((STYLES, 64))

    def before_king_moves(self) -> None:
        kings, free = self.kings, unattacked(self._belief.evidence.viewer.army)
        self._whereabouts = after_step(narrowed(self._whereabouts, kings), kings, free)

    def costs(self, widths: Sequence[int], also: int | None = None) -> dict[int, float]:
        """Return the best tries, each as 64 times its source plus its target, with their costs."""
        return searched_tries(self._state(), self._hunt(), widths, also)

    def plan(self, widths: Sequence[int], longest: int) -> list[int]:
        """Return the best try, and then the best after each refusal."""
        state, hunt, tries = self._state(), self._hunt(), list[int]()
        while len(tries) < longest and (costs := searched_tries(state, hunt, widths)):
            tries.append(move := min(costs, key=costs.__getitem__))
            may_fail, state = answered(state, move >> 6, move & 63, FAILED, hunt)
            if not may_fail:
                break
        return tries

    @property
    def kings(self) -> int:
        """Every square that the king may be on."""
        return int(np.bitwise_or.reduce(self._belief.population.rows[:, KING]))

    def _state(self) -> State:
        evidence = self._belief.evidence
        self._whereabouts = narrowed(self._whereabouts, self.kings)
        movable = evidence.free & ~evidence.stuck
        return State(evidence.viewer.army, self.kings, self._whereabouts, movable)

    def _hunt(self) -> Hunt:
        rules = self._belief.evidence.viewer.rules
        return Hunt(rules.touch_move, rules.tells_directions, rules.stalemate_wins, load_networks())
