"""The opponent's replies to a move, and what the moderator would then call.

They reply by their habits, which go by what they know. They are not given the truth to choose on.
"""

from typing import NamedTuple

import numpy as np

from halfboard.belief.habits import (
    COLUMNS,
    MOST_MOVES,
    Exposure,
    MoveRows,
    appeal,
    describe_moves,
    move_in,
)
from halfboard.belief.population import (
    LAST_MOVE,
    Population,
    Viewer,
    position_in,
    store,
    with_room_for,
)
from halfboard.belief.rules import CALLED_TRIES, FREE_TRIES, Rules
from halfboard.bots.mind.search.likings import scrambled
from halfboard.compiled.army import Army, covered_by, kind_at, squares_of, within
from halfboard.compiled.bitboards import UP, ahead_of, has
from halfboard.compiled.compiler import Floats, Ints, compiled
from halfboard.compiled.position import (
    Position,
    after,
    check_directions,
    is_valid,
    occupied_in,
    pawn_captures,
)

_RARE = 0.06
"""A capture that is likelier than this is always followed. One of the other replies is drawn."""
_MOST_REPLIES = 6


class Replies(NamedTuple):
    reached: Population
    parents: Ints
    """The rows of the sample that they come from."""
    calls: Ints
    """A key that is equal where the viewer could not tell them apart."""
    left: Ints
    """The squares of the viewer's pieces."""


@compiled
def _with_calls(key: int, position: Position, own: Army, hidden: Army, rules: Rules) -> int:
    key = scrambled(key + squares_of(own))
    if rules.has_check:
        check = check_directions(position)
        key = scrambled(key + (check if rules.tells_directions else check != 0))
        told = rules.pawn_captures_told
        return scrambled(key + (min(told, pawn_captures(position)[0]) if told else 0))
    if position.direction == UP:
        occupied = occupied_in(position)
        # A pawn finds out that it is blocked.
        key = scrambled(key + (ahead_of(own.pawns, occupied) & occupied))
        for pieces in within(hidden, covered_by(own, UP, occupied)):
            key = scrambled(key + pieces)
    return key


@compiled
def _victim_as_told(victim: int, rules: Rules) -> int:
    if victim < 0 or (rules.has_check and rules.family == FREE_TRIES):
        return min(victim, 0)
    return min(victim, 1) if rules.family == CALLED_TRIES else victim


@compiled
def _chances(moves: MoveRows, number: int, prey: int, habits: Floats, seed: int) -> Floats:
    """Return the chance of each likely capture. One other reply is drawn to stand for the rest."""
    chances = np.empty(number)
    for index in range(number):
        chances[index] = appeal(moves, index, habits)
    chances /= chances.sum()
    drawn, earliest, rest, followed = -1, np.inf, 0.0, 1
    for index in range(number):
        if has(prey, moves[index, 0] & 63) and chances[index] > _RARE and followed < _MOST_REPLIES:
            followed += 1
            continue
        # A race, in which a move has the same luck whatever the other runners are.
        luck = scrambled(scrambled(seed) + moves[index, 0]) & 0xFFFFFF
        wait = -np.log((luck + 1) / 0x1000001) / chances[index]
        rest, chances[index] = rest + chances[index], 0
        if wait < earliest:
            drawn, earliest = index, wait
    if drawn >= 0:
        chances[drawn] = rest
    return chances


@compiled
def replies_to(
    move: int,
    sample: Population,
    rows: Ints,
    viewer: Viewer,
    exposed: int,
    habits: Floats,
    seed: int,
) -> Replies:
    """Follow the move in these rows. The seed draws the same reply to other moves, where it can."""
    room, size, rules = _MOST_REPLIES * len(rows), 0, viewer.rules
    reached, parents = with_room_for(room), np.empty(room, np.int64)
    calls, left = np.empty(room, np.int64), np.empty(room, np.int64)
    moves = np.empty((MOST_MOVES, COLUMNS), np.uint16)
    source, target = move >> 6, move & 63
    for at in rows:
        before = position_in(sample.rows, at, viewer)
        position = after(before, kind_at(viewer.army, source), source, target)
        victim = _victim_as_told(kind_at(before.other, target), rules)
        key = _with_calls(victim, position, position.other, position.mover, rules)
        taker = (victim >= 0) << target
        exposure = Exposure(taker, exposed & ~(1 << source) | taker)
        number = describe_moves(position, sample.rows[at, LAST_MOVE], rules.family, exposure, moves)
        chances = _chances(moves, number, squares_of(position.other), habits, seed + (at << 16))
        for index in range(number):
            if not chances[index]:
                continue
            reply = move_in(moves, index)
            then = after(position, reply >> 12, reply >> 6 & 63, reply & 63)
            if is_valid(then):
                store(reached.rows, size, then.other, then.rights, reply & 4095)
                reached.weights[size] = sample.weights[at] * chances[index]
                parents[size], left[size] = at, squares_of(then.mover)
                calls[size] = _with_calls(key, then, then.mover, then.other, rules)
                size += 1
    reached = Population(reached.rows[:size], reached.weights[:size])
    return Replies(reached, parents[:size], calls[:size], left[:size])
