"""Searching a few tries ahead, over the moderator's possible answers."""

from collections.abc import Sequence

import numpy as np

from halfboard.bots.mind.lone_king.answers import (
    ANSWERS,
    FAILED,
    Hunt,
    State,
    answered,
    blocking,
    forced_risk,
    reach,
    risk,
)
from halfboard.bots.mind.lone_king.estimate import estimate
from halfboard.compiled.army import squares_of
from halfboard.compiled.bitboards import first
from halfboard.compiled.compiler import Floats, Ints, compiled

MOST_TRIES = 256
IMMEDIATE_SHARE = 0.25
"""How much a state's own estimate counts, against that at the end of the search."""


@compiled
def ranked_tries(state: State, hunt: Hunt) -> tuple[Ints, Floats]:
    """Return each try that may succeed, as 64 times its source plus its target, and its cost."""
    army, kings = state.army, state.kings
    moves, costs, size = np.empty(MOST_TRIES, np.int64), np.empty(MOST_TRIES), 0
    sources = squares_of(army) & state.movable
    while sources:
        source = first(sources)
        sources &= sources - 1
        targets = reach(army, source)
        while targets and size < MOST_TRIES:
            target = first(targets)
            targets &= targets - 1
            blocked = kings & blocking(army, source, target)
            if blocked == kings:
                continue
            cost = risk(army, kings, source, target, hunt)
            cost += forced_risk(army, blocked, source, hunt) if hunt.touch_move else 0
            for answer in range(ANSWERS):
                chance, following = answered(state, source, target, answer, hunt)
                if chance:
                    cost += chance * (estimate(following, hunt) + (answer != FAILED))
            moves[size], costs[size], size = source << 6 | target, cost, size + 1
    order = np.argsort(costs[:size], kind="mergesort")
    return moves[order], costs[order]


def searched_tries(
    state: State, hunt: Hunt, widths: Sequence[int], also: int | None = None
) -> dict[int, float]:
    """Return the costs of the best tries, and of `also` if it may succeed.

    `widths` is how many to follow up at each depth.
    """
    moves, costs = (each.tolist() for each in ranked_tries(state, hunt))
    found = dict(zip(moves[: widths[0] if widths else None], costs, strict=False))
    if also in moves:
        found[also] = costs[moves.index(also)]
    for move in found if widths else ():
        for answer in range(ANSWERS):
            chance, following = answered(state, move >> 6, move & 63, answer, hunt)
            if chance > 0.01 and (later := searched_tries(following, hunt, widths[1:])):
                change = min(later.values()) - estimate(following, hunt)
                found[move] += chance * (1 - IMMEDIATE_SHARE) * change
    return found
