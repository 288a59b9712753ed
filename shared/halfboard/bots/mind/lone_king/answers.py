"""What the moderator may answer to one try, and how far from mate each answer leaves the king."""

from typing import NamedTuple

import numpy as np

from halfboard.bots.mind.lone_king.moves_to_mate import Networks
from halfboard.bots.mind.lone_king.whereabouts import after_step, chance_of, narrowed
from halfboard.compiled.army import Army, covered_by, kind_at, squares_of, with_piece, without
from halfboard.compiled.bitboards import (
    BACK_RANKS,
    BETWEEN,
    KING_ATTACKS,
    PAWN,
    QUEEN,
    UP,
    ahead_of,
    around,
    attacks,
    count,
    first,
    has,
    table,
)
from halfboard.compiled.compiler import FloatRows, compiled
from halfboard.rules.kriegspiel import direction

FAILED, SILENT, CHECKED_ALONG_RANK_OR_LONG_DIAGONAL, CHECKED_OTHERWISE = range(4)
ANSWERS = 4
ANY_PIECE = -1

_GAME_LOST = 1500.0
_PIECE_LOST = 4.0
_LEAST_RISK = 0.15
"""However few of the king's squares would punish a move, it counts as at least this share."""
_ON_RANK_OR_LONG_DIAGONAL = table(
    sum(1 << king for king in range(64) if direction(king, giver) in ("rank", "long_diagonal"))
    for giver in range(64)
)


class Hunt(NamedTuple):
    touch_move: bool
    tells_directions: bool
    stalemate_wins: bool
    networks: Networks


class State(NamedTuple):
    army: Army
    kings: int
    """Every square that the king may be on."""
    whereabouts: FloatRows
    movable: int


@compiled
def unattacked(army: Army) -> int:
    return ~covered_by(army, UP, squares_of(army))


@compiled
def reach(army: Army, source: int) -> int:
    kind, own = kind_at(army, source), squares_of(army)
    if kind != PAWN:
        return attacks(kind, source, own, UP) & ~own
    return ahead_of(1 << source, own) & ~own


@compiled
def blocking(army: Army, source: int, target: int) -> int:
    """Return where the king would make the try fail. It cannot stand on a line under attack."""
    if has(army.king, source):
        return int(KING_ATTACKS[target])
    return int(BETWEEN[source, target]) | 1 << target if has(army.pawns, source) else 0


@compiled
def moved(army: Army, source: int, target: int) -> Army:
    kind = kind_at(army, source)
    becomes = QUEEN if kind == PAWN and has(BACK_RANKS, target) else kind
    return with_piece(without(army, source), becomes, target)


@compiled
def risk(army: Army, kings: int, source: int, target: int, hunt: Hunt) -> float:
    """Return the cost of the stalemates and lost pieces that the try allows."""
    kings, army = kings & ~blocking(army, source, target), moved(army, source, target)
    total, allowed = 0.0, unattacked(army)
    stalemated = kings & allowed & ~around(allowed)
    if stalemated and not hunt.stalemate_wins:
        total += _GAME_LOST * max(_LEAST_RISK, count(stalemated) / count(kings))
    hanging, major = squares_of(army) & allowed & around(kings), army.queens | army.rooks
    while hanging:
        square = first(hanging)
        share = max(_LEAST_RISK, count(kings & KING_ATTACKS[square]) / count(kings))
        if major & ~(1 << square):
            total += share * _PIECE_LOST * (5 if has(major, square) else 1)
        else:
            total += share * (_GAME_LOST if count(army.pawns) < 2 else _GAME_LOST / 30)
        hanging &= hanging - 1
    return total


@compiled
def forced_risk(army: Army, kings: int, source: int, hunt: Hunt) -> float:
    """Return the worst that can come of having to move a touched piece."""
    worst = 0.0
    while kings:
        least, left, targets = np.inf, 0, reach(army, source)
        while targets:
            blocked = kings & blocking(army, source, first(targets))
            if blocked != kings:
                cost = risk(army, kings, source, first(targets), hunt)
                if cost < least or (cost == least and count(blocked) < count(left)):
                    least, left = cost, blocked
            targets &= targets - 1
        worst, kings = max(worst, least if least < np.inf else 0), left
    return worst


@compiled
def answered(
    state: State, source: int, target: int, answer: int, hunt: Hunt
) -> tuple[float, State]:
    """Return the answer's chance and the state after it. A mate is no answer here."""
    army, kings, whereabouts, _ = state
    blocked = kings & blocking(army, source, target)
    if answer == FAILED:
        if not blocked:
            return 0.0, state
        is_bound = hunt.touch_move and has(army.king, source)
        movable = army.king if is_bound else ANY_PIECE
        failed = State(army, blocked, narrowed(whereabouts, blocked), movable)
        return chance_of(whereabouts, blocked), failed
    army = moved(army, source, target)
    allowed = unattacked(army)
    lines = _ON_RANK_OR_LONG_DIAGONAL[target] if hunt.tells_directions else 0
    free = allowed & ~squares_of(army)
    part = kings & ~blocked & around(allowed)
    checked = ~allowed & (~lines if answer == CHECKED_OTHERWISE else lines)
    part &= allowed if answer == SILENT else checked
    if not around(part) & free:
        return 0.0, state
    stepped_to = after_step(whereabouts, part, free)
    return chance_of(whereabouts, part), State(army, around(part) & free, stepped_to, ANY_PIECE)
