"""Every move that the hidden side may have made, each with its chance."""

from typing import NamedTuple

import numpy as np

from halfboard.belief.positions.evidence import UNTOLD
from halfboard.belief.positions.habits import CAPTURE, QUIET, RECAPTURE, features, guarded_without
from halfboard.belief.positions.population import (
    Population,
    Viewer,
    position_in,
    store,
    with_room_for,
)
from halfboard.compiled.army import kind_at, squares_of
from halfboard.compiled.bitboards import BACK_RANKS, KINDS, KING, PAWN, first, has
from halfboard.compiled.compiler import Floats, compiled
from halfboard.compiled.position import after, is_valid, targets, victim_square

MOST_MOVES = 256
SEEN_CAPTURE = np.array([8.0, 30, 30, 50, 100, 3000])
"""In fog, how much more a capture of each kind appeals than a quiet move."""


class HeardMove(NamedTuple):
    captured: int
    """The viewer's piece that has gone, as a bitboard."""
    castling: int
    """The king's step: 0 for no castling, or `UNTOLD`."""
    promoted: int
    """1, 0 or `UNTOLD`."""
    last_capture: int
    """Where the viewer has just captured, as a bitboard."""


@compiled
def _is_as_heard(heard: HeardMove, kind: int, source: int, target: int, captured: int) -> bool:
    castling = target - source if kind == KING and abs(target - source) == 2 else 0
    promoted = int(kind == PAWN and has(BACK_RANKS, target))
    return (
        captured == heard.captured
        and heard.castling in (UNTOLD, castling)
        and heard.promoted in (UNTOLD, promoted)
    )


@compiled
def after_hidden_move(
    population: Population, viewer: Viewer, heard: HeardMove, preferences: Floats
) -> Population:
    reached, size = with_room_for(24 * len(population.rows) + MOST_MOVES), 0
    own = squares_of(viewer.army)
    for at in range(len(population.rows)):
        if size + MOST_MOVES > len(reached.rows):
            reached = Population(
                np.concatenate((reached.rows, reached.rows)),
                np.concatenate((reached.weights, reached.weights)),
            )
        rows, weights = reached
        position, start, total = position_in(population.rows, at, viewer), size, 0.0
        for kind in range(KINDS):
            pieces = position.mover[kind]
            while pieces:
                source = first(pieces)
                pieces &= pieces - 1
                squares = targets(position, kind, source)
                guarded = guarded_without(position.mover, source) if squares else 0
                while squares:
                    target = first(squares)
                    squares &= squares - 1
                    next_position = after(position, kind, source, target)
                    if not is_valid(next_position):
                        continue
                    captured = own & 1 << victim_square(position, kind, target)
                    capture = CAPTURE if captured and viewer.has_check else QUIET
                    if captured & heard.last_capture:
                        capture = RECAPTURE
                    weight = 1.0
                    for each in features(position.mover, kind, source, target, guarded, capture):
                        weight *= preferences[each]
                    if captured and not viewer.has_check:
                        weight *= SEEN_CAPTURE[kind_at(viewer.army, first(captured))]
                    total += weight
                    if _is_as_heard(heard, kind, source, target, captured):
                        store(rows, size, next_position.other, next_position.rights)
                        weights[size] = weight
                        size += 1
        for each in range(start, size):
            weights[each] *= population.weights[at] / total
    return Population(reached.rows[:size], reached.weights[:size])
