"""What the network is told of one position, in which the viewer has just moved.

Most tables start with the side: `OWN` for the viewer's, or `HIDDEN`.
"""

from typing import NamedTuple

import numpy as np

from halfboard.belief.rules import FAMILIES
from halfboard.bots.mind.values.exchange import PAWNS_WORTH, exchange
from halfboard.bots.mind.values.outlook import DOUBTS, Known, Outlook
from halfboard.compiled.army import Army, squares_of
from halfboard.compiled.bitboards import (
    AHEAD,
    KINDS,
    KING,
    KING_ATTACKS,
    KNIGHT_ATTACKS,
    PAWN,
    beside,
    count,
    diagonal_attacks,
    distance,
    first,
    flooded,
    has,
    ranks_advanced,
    stepped,
    straight_attacks,
)
from halfboard.compiled.compiler import inlined
from halfboard.compiled.cover import Cover
from halfboard.compiled.layout import Layout
from halfboard.compiled.network import Inputs, scaled

MOST_INPUTS = 320
HIDDEN, OWN = range(2)
"""These are also the directions in which the sides play."""

LAYOUT = Layout()
_PLACE = LAYOUT.table("place", 2 * KINDS, 2, 8, 4)
_ATTACKED = LAYOUT.table("attacked", 2 * KINDS, 5, 2, 5)
_CONTEST = LAYOUT.table("contest", 2 * KINDS, FAMILIES, 3, 2, 3)
_EXCHANGE = LAYOUT.table("exchange", 2, 12, 3, FAMILIES)
_RUNNER = LAYOUT.table("runner", 2 * 2, 8, 2, 2, 2)
_ESCORT = LAYOUT.table("escort", 2, 8, 4, 4)
_BLOCKED = LAYOUT.table("blocked pawns", 2)
_KING = LAYOUT.table("king", 2, 5, 5)
_CHECKS = LAYOUT.table("checks", 2, 4, 4)
_OPEN_LINES = LAYOUT.table("open lines to the king", 2)
_REACH = LAYOUT.table("reach", 2, 2)
_THREATS = LAYOUT.table("greatest threats", 2, 7, 7)
_AIM = LAYOUT.table("aim", 2)
_KINGS = LAYOUT.table("kings", 8, DOUBTS)
_ROOM = LAYOUT.table("room", 9, DOUBTS)
_FORCE = LAYOUT.table("force", 2, 12, 9)
_LEAD = LAYOUT.table("lead", 25, 4)
_IDLE = LAYOUT.table("idle", 3, 11)
_RULES = LAYOUT.table("rules", FAMILIES, DOUBTS)

_THREAT_SIZE = np.array([0, 1, 2, 3, 4, 4, 5, 5, 5, 6])
_FORCE_SIZE = np.searchsorted([3, 5, 6, 8, 9, 12, 15, 19, 23, 27, 30], range(128), "right")
_FAR_HALF = np.array([(1 << 32) - 1, -1 << 32])
_FEW_MEN = 6
_IDLE_WITH_NO_RULE = 25
"""Where fifty moves do not draw, idleness is still a bad sign, but stops growing as one."""


class Side(NamedTuple):
    direction: int
    """Also its index in the tables."""
    army: Army
    cover: Cover
    known: Known
    """What the other side knows of it."""


@inlined
def _put(inputs: Inputs, size: int, entry: int) -> int:
    inputs[np.uint64(size)] = entry
    return size + 1


@inlined
def _cheapest(cover: Cover, square: int) -> int:
    if has(cover.pawns, square):
        return 0
    if has(cover.knights | cover.bishops, square):
        return 1
    return 2 if has(cover.rooks, square) else 3 if has(cover.queens, square) else 4


@inlined
def _places(side: Side, inputs: Inputs, size: int) -> int:
    for kind in range(KINDS):
        pieces, man = side.army[kind], side.direction * KINDS + kind
        while pieces:
            square = first(pieces)
            pieces &= pieces - 1
            rank, file = ranks_advanced(square, side.direction), min(square & 7, 7 - (square & 7))
            is_guarded = side.cover.once >> square & 1
            size = _put(inputs, size, _PLACE[man, is_guarded, rank & 7, file & 3])
    return size


@inlined
def _attacks_on(side: Side, other: Side, outlook: Outlook, inputs: Inputs, size: int) -> int:
    direction, enemy, family = side.direction, other.cover, outlook.rules.family
    greatest = second = 0
    for kind in range(KINDS):
        pieces, man = side.army[kind] & enemy.once, direction * KINDS + kind
        while pieces:
            square = first(pieces)
            pieces &= pieces - 1
            attacker, known = _cheapest(enemy, square), 0
            for squares in side.known:
                known += squares >> square & 1
            guards = (side.cover.once >> square & 1) + (side.cover.twice >> square & 1)
            manner = 2 if attacker == 0 else enemy.unseen >> square & 1
            twice = enemy.twice >> square & 1
            size = _put(inputs, size, _ATTACKED[man, attacker, min(1, guards), known])
            size = _put(inputs, size, _CONTEST[man, family, manner, twice, guards])
            is_noticed = known > 2 or attacker == 0 or not outlook.rules.has_check
            if kind != KING and is_noticed:
                loss = PAWNS_WORTH[kind]
                if guards:
                    loss = exchange(square, kind, other.army, side.army, other.direction)
                step, reason = max(0, min(11, loss + 5)), 2 if known == 4 else int(attacker == 0)
                size = _put(inputs, size, _EXCHANGE[direction, step, reason, family])
                greatest, second = max(greatest, loss), max(second, min(greatest, loss))
    return _put(inputs, size, _THREATS[direction, _THREAT_SIZE[greatest], _THREAT_SIZE[second]])


@inlined
def _pawns(side: Side, enemy: Side, inputs: Inputs, size: int) -> int:
    direction, pawns, in_the_way = side.direction, side.army.pawns, squares_of(enemy.army)
    blocked = count(stepped(pawns, direction) & in_the_way)
    size = _put(inputs, size, scaled(_BLOCKED[direction], blocked / 2))
    while pawns:
        square = first(pawns)
        pawns &= pawns - 1
        path, step = AHEAD[direction, square], stepped(1 << square, direction)
        if path & enemy.army.pawns:
            continue
        is_passed, rank = not beside(path) & enemy.army.pawns, ranks_advanced(square, direction)
        is_barred, is_watched = int(path & in_the_way != 0), int(path & enemy.cover.once != 0)
        is_escorted = int(step & side.cover.once != 0)
        runner = _RUNNER[2 * direction + is_passed, rank, is_barred, is_watched, is_escorted]
        size = _put(inputs, size, runner)
        if is_passed:
            near = min(3, distance(first(side.army.king), first(step)) // 2)
            far = min(3, distance(first(enemy.army.king), first(step)) // 2)
            size = _put(inputs, size, _ESCORT[direction, rank, near, far])
    return size


@inlined
def _king(side: Side, enemy: Side, inputs: Inputs, size: int) -> int:
    king, own, cover = first(side.army.king), squares_of(side.army), enemy.cover
    occupied, ring = own | squares_of(enemy.army), KING_ATTACKS[king]
    flights, pressed = count(ring & ~own & ~cover.once), count(ring & cover.once)
    size = _put(inputs, size, _KING[side.direction, min(4, flights), min(4, pressed)])
    straight, diagonal = straight_attacks(king, occupied), diagonal_attacks(king, occupied)
    checks = straight & (cover.rooks | cover.queens) | diagonal & (cover.bishops | cover.queens)
    checks = (checks | KNIGHT_ATTACKS[king] & cover.knights) & ~squares_of(enemy.army)
    guarded = side.cover.twice | side.cover.once & ~(ring & cover.twice)
    safe, others = min(3, count(checks & ~guarded)), min(3, count(checks & guarded))
    size = _put(inputs, size, _CHECKS[side.direction, safe, others])
    lines = count((straight | diagonal | KNIGHT_ATTACKS[king]) & ~side.cover.once & ~own)
    return _put(inputs, size, scaled(_OPEN_LINES[side.direction], lines / 8))


@inlined
def _force(army: Army) -> int:
    return 3 * count(army.knights | army.bishops) + 5 * count(army.rooks) + 9 * count(army.queens)


@inlined
def _side(side: Side, enemy: Side, outlook: Outlook, inputs: Inputs, size: int) -> int:
    size = _attacks_on(side, enemy, outlook, inputs, _places(side, inputs, size))
    size = _king(side, enemy, inputs, _pawns(side, enemy, inputs, size))
    far, reach = _FAR_HALF[side.direction], side.cover.once & ~squares_of(side.army)
    size = _put(inputs, size, scaled(_REACH[side.direction, 0], count(reach & ~far) / 16))
    size = _put(inputs, size, scaled(_REACH[side.direction, 1], count(reach & far) / 16))
    force, pawns = _FORCE_SIZE[min(127, _force(side.army))], min(8, count(side.army.pawns))
    return _put(inputs, size, _FORCE[side.direction, force, pawns])


@inlined
def _aims(army: Army, outlook: Outlook, inputs: Inputs, size: int) -> int:
    total = 0.0
    for kind in range(PAWN + 1, KING):
        pieces = army[kind]
        while pieces:
            total += outlook.aims[kind, first(pieces)]
            pieces &= pieces - 1
    size = _put(inputs, size, scaled(_AIM[0], min(total, 8.0)))
    return _put(inputs, size, scaled(_AIM[1], 2 * min(outlook.aims[KING, first(army.king)], 2.0)))


@inlined
def describe(own: Side, hidden: Side, outlook: Outlook, is_idle: bool, inputs: Inputs) -> int:
    """Write the inputs, and return their number."""
    size = _side(own, hidden, outlook, inputs, _side(hidden, own, outlook, inputs, 0))
    size = _aims(own.army, outlook, inputs, size)
    apart = distance(first(own.army.king), first(hidden.army.king))
    size = _put(inputs, size, _KINGS[apart, outlook.king_doubt])
    if count(squares_of(hidden.army)) <= _FEW_MEN:
        room = count(flooded(hidden.army.king, ~own.cover.once & ~hidden.army.pawns))
        size = _put(inputs, size, _ROOM[int(np.sqrt(room)), outlook.king_doubt])
    ours, theirs = (_force(own.army), _force(hidden.army))
    lead = ours + count(own.army.pawns) - theirs - count(hidden.army.pawns)
    size = _put(inputs, size, _LEAD[12 + max(-12, min(12, lead)), min(3, (ours + theirs) // 14)])
    longest = 50 if outlook.rules.has_fifty_move_rule else _IDLE_WITH_NO_RULE
    idle = min(longest, outlook.idle_moves + 1) if is_idle else 0
    size = _put(inputs, size, _IDLE[(lead > -2) + (lead > 1), (idle + 4) // 5])
    return _put(inputs, size, _RULES[outlook.rules.family, outlook.doubt])
