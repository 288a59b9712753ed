"""From each move's worth in each sampled position to a verdict on the one that was played."""

import math
import statistics
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from halfboard.analysis.fair.artifact import Verdict

MIN_SAMPLES = 8
BAD_LOSS = 0.1
"""In the chance of winning, from 0 to 1. It is what makes a mistake in open chess."""
LEEWAY = 0.05
_STANDARD_ERRORS = 1.645

Worths = Mapping[str, float]
"""By legal move, the chance of winning one sampled position."""


class Weighed(NamedTuple):
    verdict: Verdict
    loss: float
    margin: float
    best: str | None


def weigh(played: str, samples: Sequence[Worths]) -> Weighed:
    if len(samples) < MIN_SAMPLES:
        return Weighed("unsure", 0, 1, None)
    # Among thirty moves one always looks good by chance, so it is picked on one half of the
    # samples and measured on the other.
    halves = samples[0::2], samples[1::2]
    gains = [
        _gain(rival, played, worths)
        for picking, measuring in (halves, halves[::-1])
        for rival in [_strongest(played, picking)]
        for worths in measuring
    ]
    loss = max(0, statistics.fmean(gains))
    margin = _STANDARD_ERRORS * statistics.stdev(gains) / math.sqrt(len(gains))
    verdict: Verdict = "unsure"
    if loss >= BAD_LOSS and loss - margin > BAD_LOSS - LEEWAY:
        verdict = "bad"
    elif loss < BAD_LOSS and loss + margin < BAD_LOSS + LEEWAY:
        verdict = "sound"
    return Weighed(verdict, round(loss, 3), round(margin, 3), _strongest(played, samples))


def _strongest(played: str, samples: Sequence[Worths]) -> str:
    moves = [played, *sorted({move for worths in samples for move in worths})]
    return max(moves, key=lambda move: sum(_gain(move, played, worths) for worths in samples))


def _gain(move: str, played: str, worths: Worths) -> float:
    """Where the other move is illegal, it is taken to be a try that gains and costs nothing."""
    return worths.get(move, worths[played]) - worths[played]
