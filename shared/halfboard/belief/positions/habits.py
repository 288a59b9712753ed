"""How players tend to move when they cannot see: a preference for each feature of a move.

A move's chance is the product of its features' preferences, against that of the other legal moves.
`python -m bench.habits` fits them to games.
"""

import json
from importlib.resources import files

import numpy as np

from halfboard.compiled.army import Army, covered_by, squares_of, without
from halfboard.compiled.bitboards import DOWN, KINDS, count, distance, has, ranks_advanced
from halfboard.compiled.compiler import Floats, compiled

QUIET, CAPTURE, RECAPTURE = range(3)

_FILES, _RANKS, _PHASES = 4, 8, 2
_SIZES = {
    "source rank": _PHASES * KINDS * _RANKS,
    "target square": KINDS * _RANKS * _FILES,
    "guarded before and after": _PHASES * KINDS * 4,
    "distance": KINDS * 8,
    "capture": KINDS * 3,
}
_SOURCE, _TARGET, _GUARDED, _DISTANCE, _CAPTURE, FEATURES = (
    int(each) for each in np.cumsum([0, *_SIZES.values()])
)
_OPENING_PIECES = 10


def load_preferences() -> Floats:
    logits = json.loads(files(__package__).joinpath("habits.json").read_bytes())
    return np.exp([each for name in _SIZES for each in logits[name]], dtype=np.float64)


def grouped(logits: Floats) -> dict[str, list[float]]:
    """Return the logarithms of the preferences as `habits.json` holds them."""
    parts = np.split(logits.round(2), [_TARGET, _GUARDED, _DISTANCE, _CAPTURE])
    return {name: part.tolist() for name, part in zip(_SIZES, parts, strict=True)}


@compiled
def guarded_without(army: Army, source: int) -> int:
    """Return the squares that the other pieces guard, as far as their owner can tell."""
    others = without(army, source)
    return covered_by(others, DOWN, squares_of(others))


@compiled
def features(
    army: Army, kind: int, source: int, target: int, guarded: int, capture: int
) -> tuple[int, int, int, int, int]:
    phased = kind + KINDS * (count(squares_of(army)) < _OPENING_PIECES)
    file = min(target & 7, 7 - (target & 7))
    return (
        _SOURCE + phased * _RANKS + ranks_advanced(source, DOWN),
        _TARGET + (kind * _RANKS + ranks_advanced(target, DOWN)) * _FILES + file,
        _GUARDED + phased * 4 + 2 * has(guarded, source) + has(guarded, target),
        _DISTANCE + kind * 8 + distance(source, target),
        _CAPTURE + kind * 3 + capture,
    )
