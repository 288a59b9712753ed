"""The network that training starts from: a club player's rules of thumb, in pawns.

From material alone, the first games teach both sides that any advance is dangerous, and it takes
thousands of long draws to unlearn that.
"""

import numpy as np

from bench.training.learner import random_network
from halfboard.bots.mind.values.features import HIDDEN, LAYOUT, OWN
from halfboard.compiled.bitboards import BISHOP, KINDS, KING, KNIGHT, PAWN
from halfboard.compiled.lanes import LANES

_ODDS_FOR_A_PAWN = 0.2
_WORTH = np.array([1, 3, 3, 5, 9, 0])
_ATTACKER_WORTH = np.array([1, 3, 5, 9, 60])
_THREAT = np.array([0, 1, 2, 3, 4.5, 7, 9])
_PROGRESS = np.array([0, 0, 0.06, 0.15, 0.35, 0.7, 1.4, 0])
_TAKEN_IF_KNOWN = np.array([0.15, 0.15, 0.5, 0.7, 0.92])


def _place(man, is_guarded, rank, file):
    side, kind = divmod(man, KINDS)
    worth = _WORTH[kind] + _PROGRESS[rank] * (kind == PAWN)
    worth += 0.03 * (file + min(rank, 2)) * (kind in (KNIGHT, BISHOP))
    worth -= 0.03 * rank if kind == KING else 0.04 * (1 + rank / 2) * (not is_guarded)
    return worth if side == OWN else -worth


def _attacked(man, attacker, is_guarded, known, has_check):
    side, kind = divmod(man, KINDS)
    if kind == KING:
        return 0.1 if has_check else 2.5
    loss = max(0, _WORTH[kind] - is_guarded * _ATTACKER_WORTH[attacker])
    if not has_check:
        return (0.05 if side == HIDDEN else -0.1) * loss
    if side == HIDDEN:
        return 0.4 * loss * (attacker == 0)
    return -max(_TAKEN_IF_KNOWN[known], 0.85 * (attacker == 0)) * loss


def _rules(has_check):
    return {
        "place": _place,
        "attacked": lambda *feature: _attacked(*feature, has_check),
        "runner": lambda kind, rank, *_: (0, -1, 0, 1)[kind] * _PROGRESS[rank],
        "king": lambda side, flights, _: (0.4 if side == HIDDEN else -0.7) / 2**flights,
        "greatest threats": lambda side, most, _: (
            (0.3, -0.8)[side] * _THREAT[most] * (not has_check)
        ),
        "reach": lambda side, _: 0.3 * side * (not has_check),
        "aim": lambda by_king: 0.35 / (1 + by_king),
        "kings": lambda apart, _: -0.02 * apart,
        "room": lambda room, _: -0.1 * (room - 5),
        "idle": lambda lead, idle: -0.03 * max(0, idle - 2) ** 2 * (lead - 0.7),
    }


def starting_network(has_check, rng):
    """Two units in each layer carry the sum, one for each sign. The others are free to learn."""
    network = first, second, third = random_network(LAYOUT, LANES, rng, 0.01)
    first[:, :2], second[:, :2], third[:] = 0, 0, third / 20
    for name, rule in _rules(has_check).items():
        for feature, row in np.ndenumerate(LAYOUT.tables[name]):
            first[row, :2] = _ODDS_FOR_A_PAWN * rule(*feature) * np.array([1, -1])
    second[0, 0], second[1, 1], third[0, :2] = 1, 1, (1, -1)
    return network
