"""How players tend to move when they cannot see: a preference for each feature of a move.

A move's chance is the product of its features' preferences, against that of the other legal moves.
`python -m bench.training` fits them. The mover is the hidden side, which plays down the board.
"""

from functools import cache
from importlib.resources import files
from typing import Annotated, NamedTuple

import numpy as np
from numba import types
from numpy.typing import NDArray

from halfboard.belief.rules import FAMILIES
from halfboard.compiled.army import kind_at, squares_of
from halfboard.compiled.bitboards import DOWN, KINDS, KING, PAWN, UP, attacks, count, first, has
from halfboard.compiled.compiler import Floats, compiled, inlined
from halfboard.compiled.cover import Cover, cover_of
from halfboard.compiled.layout import Layout
from halfboard.compiled.position import Position, after, is_valid, targets

MoveRows = Annotated[NDArray[np.uint16], types.uint16[:, ::1]]
"""In each row a move, as its kind, source and target in 4, 6 and 6 bits, and then its features."""

MOST_MOVES = 256
COLUMNS = 12

LAYOUT = Layout()
_PHASES = 4
_SOURCE = LAYOUT.table("source", KINDS, _PHASES, 8, 8)
_TARGET = LAYOUT.table("target", KINDS, _PHASES, 8, 8)
_GUARDS = LAYOUT.table("guards before and after", KINDS, FAMILIES, _PHASES, 4, 4)
_STEP = LAYOUT.table("step", KINDS, _PHASES, 8, 3)
_FLIGHT = LAYOUT.table("danger and guards before", KINDS, FAMILIES, 3, 4, 2)
_PREY = LAYOUT.table("prey and danger after", KINDS, FAMILIES, KINDS + 1, 3, 2)
_NEWS = LAYOUT.table("what is known of the prey", 5, FAMILIES, KINDS, 2)
_SUPPORT = LAYOUT.table("pieces that only it guards", KINDS, _PHASES, 3, 3)
_AIMS = LAYOUT.table("what it then attacks", KINDS, _PHASES, 2, 2, 2)
_SEQUENCE = LAYOUT.table("the piece that last moved", KINDS, _PHASES, 3)
_IN_CHECK = LAYOUT.table("in check", KINDS, _PHASES, 2)

_FILES, _RANKS = np.arange(64) & 7, np.arange(64) >> 3
_DISTANCES = np.maximum(*(abs(it[:, None] - it) for it in (_FILES, _RANKS))).astype(np.uint8)


class Exposure(NamedTuple):
    """The viewer's pieces that gave themselves away by capturing."""

    just_now: int
    lately: int


@cache
def load_preferences(has_check: bool) -> Floats:
    path = files(__package__) / f"{'blind' if has_check else 'fog'}_habits.npz"
    with path.open("rb") as file, np.load(file) as stored:
        return np.exp(LAYOUT.joined(stored).ravel(), dtype=np.float64)


@compiled
def _phase(own: int, enemy: int) -> int:
    men = count(own)
    return 0 if men > 12 else 1 if men > 7 else 2 if men >= count(enemy) else 3


@compiled
def _guards(square: int, by_pawns: int, once: int, twice: int) -> int:
    return 3 if has(by_pawns, square) else has(once, square) + has(twice, square)


@compiled
def _danger(square: int, enemy: Cover) -> int:
    return has(enemy.once, square) + has(enemy.pawns, square)


@compiled
def _news(prey: int, exposure: Exposure, is_checked: int) -> int:
    if prey & exposure.just_now:
        return 4
    return 0 if not prey else 3 if is_checked else 2 if prey & exposure.lately else 1


@compiled
def describe_moves(
    position: Position, last_move: int, family: int, exposure: Exposure, moves: MoveRows
) -> int:
    """Write the mover's moves, and return their number. Pins are ignored, except in check."""
    mover, other, size = position.mover, position.other, 0
    own, enemy = squares_of(mover), squares_of(other)
    cover = cover_of(mover, DOWN, own, 0)
    threats = cover_of(other, UP, (own | enemy) & ~mover.king, 0)
    phase, is_checked = _phase(own, enemy), int(threats.once & mover.king != 0)
    for kind in range(KINDS):
        pieces = mover[kind]
        while pieces:
            source = first(pieces)
            pieces &= pieces - 1
            squares = targets(position, kind, source)
            squares &= ~threats.once if kind == KING and position.has_check else -1
            reach, others = attacks(kind, source, own, DOWN), own & ~(1 << source)
            once, twice = cover.twice | cover.once & ~reach, cover.twice & ~reach
            by_pawns = cover.pawns & ~reach if kind == PAWN else cover.pawns
            needy = others & ~once & ~mover.king
            duties, guards = min(2, count(reach & needy)), _guards(source, by_pawns, once, twice)
            is_again = int(source == last_move & 63 and last_move != 0)
            flight = _FLIGHT[kind, family, _danger(source, threats), guards, is_again]
            while squares and size < MOST_MOVES:
                target = first(squares)
                squares &= squares - 1
                if is_checked and not is_valid(after(position, kind, source, target)):
                    continue
                prey, reach = enemy & 1 << target, attacks(kind, target, others | enemy, DOWN)
                victim = kind_at(other, target) + 1 if prey else 0
                danger, news = _danger(target, threats), _news(prey, exposure, is_checked)
                guards_after = _guards(target, by_pawns, once, twice)
                heading = 1 + (target >> 3 < source >> 3) - (target >> 3 > source >> 3)
                moves[size, 0] = kind << 12 | source << 6 | target
                moves[size, 1] = _SOURCE[kind, phase, source >> 3, source & 7]
                moves[size, 2] = _TARGET[kind, phase, target >> 3, target & 7]
                moves[size, 3] = _GUARDS[kind, family, phase, guards, guards_after]
                moves[size, 4] = _STEP[kind, phase, _DISTANCES[source, target], heading]
                moves[size, 5] = flight
                moves[size, 6] = _PREY[kind, family, victim, danger, min(1, guards_after)]
                moves[size, 7] = _NEWS[news, family, kind, int(danger > 0)]
                moves[size, 8] = _SUPPORT[kind, phase, duties, min(2, count(reach & needy))]
                moves[size, 9] = _AIMS[
                    kind,
                    phase,
                    int(reach & other.king != 0),
                    int(reach & other.pawns != 0),
                    int(reach & enemy & ~other.pawns != 0),
                ]
                moves[size, 10] = _SEQUENCE[kind, phase, is_again << (target == last_move >> 6)]
                moves[size, 11] = _IN_CHECK[kind, phase, is_checked]
                size += 1
    return size


@inlined
def appeal(moves: MoveRows, at: int, preferences: Floats) -> float:
    product = 1.0
    for column in range(1, COLUMNS):
        product *= preferences[moves[at, column]]
    return product


@inlined
def move_in(moves: MoveRows, at: int) -> int:
    return int(np.int64(moves[at, 0]))
