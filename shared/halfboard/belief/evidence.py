"""What the calls say about the present position, and testing positions against it."""

from typing import NamedTuple

import numpy as np

from halfboard.belief.population import (
    LAST_MOVE,
    RIGHTS,
    Population,
    Viewer,
    army_in,
    copy_row,
    position_in,
    position_of,
    store,
    with_room_for,
)
from halfboard.belief.rules import ANY_NUMBER
from halfboard.compiled.army import Army, kind_at, squares_of, within
from halfboard.compiled.bitboards import has
from halfboard.compiled.compiler import Ints, compiled
from halfboard.compiled.position import (
    after,
    can_move,
    check_directions,
    is_legal,
    is_valid,
    pawn_captures,
    victim_square,
)

UNTOLD = -1
EVERY_SQUARE = -1


class Evidence(NamedTuple):
    viewer: Viewer
    clear: int
    """The squares on which it is known what stands."""
    seen: Army
    """The hidden side's pieces on those."""
    taken_up: int
    """Other squares that are known to hold one of its pieces."""
    check: int
    """The directions of the check on the mover: 0 for none, or `UNTOLD` for any."""
    fewest_pawn_captures: int
    most_pawn_captures: int
    capturing_pawns: int
    """Or `UNTOLD`."""
    stuck: int
    """The mover's pieces that have no legal move."""
    free: int
    """Squares that hold at least one piece of the mover's with a legal move."""
    failed: Ints
    """The mover's failed tries, each as 64 times its source plus its target."""


class OwnMove(NamedTuple):
    source: int
    target: int
    victims: int
    """A bit for each kind that it may have taken, so 0 for a quiet move."""
    victim_square: int
    """Or `UNTOLD`."""


@compiled
def fits(evidence: Evidence, hidden: Army, rights: int) -> bool:
    if within(hidden, evidence.clear) != evidence.seen or evidence.taken_up & ~squares_of(hidden):
        return False
    position = position_of(evidence.viewer, hidden, rights)
    check = check_directions(position)
    if check == 0 if evidence.check == UNTOLD else check != evidence.check:
        return False
    if evidence.fewest_pawn_captures or evidence.most_pawn_captures < ANY_NUMBER:
        captures, pawns = pawn_captures(position)
        if not evidence.fewest_pawn_captures <= captures <= evidence.most_pawn_captures:
            return False
        if evidence.capturing_pawns not in (UNTOLD, pawns):
            return False
    if not is_valid(position):
        return False
    for move in evidence.failed:
        if is_legal(position, move >> 6, move & 63):
            return False
    if evidence.stuck and can_move(position, evidence.stuck):
        return False
    return can_move(position, evidence.free)


@compiled
def fitting(population: Population, evidence: Evidence) -> Population:
    rows, kept, size = population.rows, with_room_for(len(population.rows)), 0
    for at in range(len(rows)):
        if fits(evidence, army_in(rows, at), rows[at, RIGHTS]):
            copy_row(rows, at, kept.rows, size)
            kept.weights[size] = population.weights[at]
            size += 1
    return Population(kept.rows[:size], kept.weights[:size])


@compiled
def allowing(population: Population, viewer: Viewer, move: int) -> Population:
    """Return the positions in which the viewer's move is legal."""
    is_allowed = np.empty(len(population.rows), np.bool_)
    for at in range(len(population.rows)):
        is_allowed[at] = is_legal(position_in(population.rows, at, viewer), move >> 6, move & 63)
    return Population(population.rows[is_allowed], population.weights[is_allowed])


@compiled
def after_own_move(population: Population, viewer: Viewer, move: OwnMove) -> Population:
    """Make the move wherever it is legal and takes what it was called as taking."""
    kept, size = with_room_for(len(population.rows)), 0
    kind = kind_at(viewer.army, move.source)
    for at in range(len(population.rows)):
        position = position_in(population.rows, at, viewer)
        square = victim_square(position, kind, move.target)
        victim = kind_at(position.other, square)
        is_as_called = has(move.victims, victim) if victim >= 0 else move.victims == 0
        if (
            is_as_called
            and move.victim_square in (UNTOLD, square)
            and is_legal(position, move.source, move.target)
        ):
            reached = after(position, kind, move.source, move.target)
            store(kept.rows, size, reached.mover, reached.rights, population.rows[at, LAST_MOVE])
            kept.weights[size] = population.weights[at]
            size += 1
    return Population(kept.rows[:size], kept.weights[:size])
