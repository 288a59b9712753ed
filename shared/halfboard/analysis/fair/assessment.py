"""Judging the played move from every move's winning chance in each sampled position."""

import math
import statistics
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from halfboard.protocol.fair_review import FairVerdict

MIN_SAMPLES = 8
BAD_LOSS = 0.1
"""A loss of winning chance, from 0 to 1. The same loss is a mistake in ordinary analysis."""
LEEWAY = 0.05
_STANDARD_ERRORS = 1.645

WinChances = Mapping[str, float]
"""By legal move, the chance of winning one sampled position."""


class Assessment(NamedTuple):
    verdict: FairVerdict
    loss: float
    margin: float
    best: str | None


def assess(played: str, samples: Sequence[WinChances]) -> Assessment:
    if len(samples) < MIN_SAMPLES:
        return Assessment("unsure", 0, 1, None)
    # Among thirty moves one always looks good by chance, so it is picked on one half of the
    # samples and measured on the other.
    halves = samples[0::2], samples[1::2]
    gains = [
        _gain(rival, played, chances)
        for picking, measuring in (halves, halves[::-1])
        for rival in [_best_move(played, picking)]
        for chances in measuring
    ]
    loss = max(0, statistics.fmean(gains))
    margin = _STANDARD_ERRORS * statistics.stdev(gains) / math.sqrt(len(gains))
    verdict: FairVerdict = "unsure"
    if loss >= BAD_LOSS and loss - margin > BAD_LOSS - LEEWAY:
        verdict = "bad"
    elif loss < BAD_LOSS and loss + margin < BAD_LOSS + LEEWAY:
        verdict = "sound"
    return Assessment(verdict, round(loss, 3), round(margin, 3), _best_move(played, samples))


def _best_move(played: str, samples: Sequence[WinChances]) -> str:
    moves = [played, *sorted({move for chances in samples for move in chances})]
    return max(moves, key=lambda move: sum(_gain(move, played, chances) for chances in samples))


def _gain(move: str, played: str, chances: WinChances) -> float:
    """Return what `move` gains over the played one: nothing in a sample where it is illegal."""
    return chances.get(move, chances[played]) - chances[played]
