"""What one move is worth in one of the positions that may be true."""

import numpy as np

from halfboard.belief.positions.population import Population, Viewer, position_in
from halfboard.bots.general.exchange import NO_CAPTURE, VALUES, loss_on, material
from halfboard.bots.general.situation import Situation
from halfboard.bots.general.weights import Weights
from halfboard.compiled.army import Army, attackers, covered_by, kind_at, squares_of
from halfboard.compiled.bitboards import (
    AHEAD,
    DOWN,
    KING,
    KING_ATTACKS,
    PAWN,
    PAWN_ATTACKS,
    UP,
    beside,
    count,
    distance,
    first,
    has,
    ranks_advanced,
    stepped,
)
from halfboard.compiled.compiler import FloatRows, Ints, compiled
from halfboard.compiled.position import Position, after, can_move, is_valid, targets

ILLEGAL = -1e9
PROGRESS = np.array([0, 0, 0.04, 0.1, 0.22, 0.45, 0.9, 0])
"""A pawn's extra value, by its rank."""
THEIR_PROGRESS = np.array([0, 0, 0.05, 0.15, 0.5, 1.2, 2.6, 0])
_STOPPED = 0.45


@compiled
def _is_passed(square: int, direction: int, against: int) -> bool:
    ahead = AHEAD[direction, square]
    return not (ahead | beside(ahead)) & against


@compiled
def _pawn_race(own: Army, hidden: Army, covered: int, weights: Weights) -> float:
    total, pawns = 0.0, own.pawns
    while pawns:
        square = first(pawns)
        passed = weights.passed_pawn * _is_passed(square, UP, hidden.pawns)
        total += PROGRESS[square >> 3] * (weights.pawn_progress + passed)
        pawns &= pawns - 1
    pawns, stoppers = hidden.pawns, squares_of(own)
    while pawns:
        square = first(pawns)
        danger = weights.their_pawn_progress * THEIR_PROGRESS[ranks_advanced(square, DOWN)]
        is_stopped = AHEAD[DOWN, square] & stoppers or not _is_passed(square, DOWN, own.pawns)
        total -= danger * (_STOPPED if is_stopped else 1)
        pawns &= pawns - 1
    return total


@compiled
def _blind_risk(
    reached: Position, attacked: int, target: int, noticed: float, situation: Situation
) -> float:
    """Add up the pieces' risks, since one that is not taken now may be taken later."""
    own, hidden, weights = reached.other, reached.mover, situation.weights
    occupied, total = squares_of(own) | squares_of(hidden), 0.0
    pieces = squares_of(own) & attacked & ~own.king
    while pieces:
        square = first(pieces)
        pieces &= pieces - 1
        value = VALUES[kind_at(own, square)]
        if has(own.pawns, square):
            value += PROGRESS[square >> 3] * weights.pawn_progress
        loss = loss_on(square, value, own, hidden, occupied, False)
        if loss == NO_CAPTURE:
            continue
        chance = noticed if square == target else situation.interest[square]
        chance = max(chance, weights.taken_by_chance)
        if PAWN_ATTACKS[UP, square] & hidden.pawns:
            chance = max(chance, weights.taken_by_pawn)
        total += chance * (loss if loss > 0 else weights.bait * loss)
    return total


@compiled
def _risk_in_fog(reached: Position, attacked: int) -> float:
    """The opponent sees all that they attack, and takes the best of it."""
    own, hidden = reached.other, reached.mover
    if attacked & own.king:
        return float(VALUES[KING])
    occupied, worst, total = squares_of(own) | squares_of(hidden), 0.0, 0.0
    pieces = squares_of(own) & attacked
    while pieces:
        square = first(pieces)
        loss = max(0.0, loss_on(square, VALUES[kind_at(own, square)], own, hidden, occupied, True))
        worst, total = max(worst, loss), total + loss
        pieces &= pieces - 1
    return 0.9 * worst + 0.1 * total


@compiled
def _threats(own: Army, hidden: Army, covered: int, attacked: int, sees: bool) -> float:
    """Count only the captures that the bot would be sure to find."""
    best = 0.0
    pieces = squares_of(hidden) & (covered if sees else beside(stepped(own.pawns, UP)))
    pieces &= ~hidden.king
    occupied = squares_of(own) | squares_of(hidden)
    while pieces:
        square = first(pieces)
        gain = VALUES[kind_at(hidden, square)]
        if has(attacked, square):
            by_pawn = attackers(own, UP, square, occupied) & own.pawns
            gain -= VALUES[PAWN] if by_pawn else VALUES[KING - 2]
        best = max(best, gain)
        pieces &= pieces - 1
    return best


@compiled
def _kings(own: Army, hidden: Army, covered: int, attacked: int, situation: Situation) -> float:
    weights, own_king, their_king = situation.weights, first(own.king), first(hidden.king)
    flights = count(KING_ATTACKS[own_king] & ~attacked & ~squares_of(own))
    total = -weights.boxed_in * situation.force / (1 << flights)
    room = count(KING_ATTACKS[their_king] & ~covered) + distance(own_king, their_king)
    return total - weights.squeeze * max(0.0, situation.lead) * room


@compiled
def _worth(before: Position, reached: Position, target: int, situation: Situation) -> float:
    own, hidden, weights = reached.other, reached.mover, situation.weights
    if not hidden.king:
        return 2 * float(VALUES[KING])
    occupied = squares_of(own) | squares_of(hidden)
    covered, attacked = covered_by(own, UP, occupied), covered_by(hidden, DOWN, occupied)
    taken = material(before.other) - material(hidden)
    total = situation.capture_weight * taken + material(own) - material(before.mover)
    total += _pawn_race(own, hidden, covered, weights)
    total += _kings(own, hidden, covered, attacked, situation)
    total += weights.pawn_threat * _threats(own, hidden, covered, attacked, not reached.has_check)
    is_check = covered & hidden.king != 0
    if not reached.has_check:
        total += weights.sight * count(covered) + weights.mate * weights.check * is_check
        return total - _risk_in_fog(reached, attacked)
    if (is_check or count(squares_of(hidden)) < 8) and not can_move(reached, -1):
        return total + (weights.mate if is_check else situation.stalemate)
    noticed = weights.taken_after_capture if taken else weights.taken_after_check * is_check
    return (
        total
        + weights.check * is_check
        - _blind_risk(reached, attacked, target, noticed, situation)
    )


@compiled
def outcomes(sample: Population, viewer: Viewer, moves: Ints, situation: Situation) -> FloatRows:
    """Return, by move and position, what the move is worth, or `ILLEGAL`."""
    found = np.full((len(moves), len(sample.rows)), ILLEGAL)
    for at in range(len(sample.rows)):
        position = position_in(sample.rows, at, viewer)
        for index in range(len(moves)):
            source, target = moves[index] >> 6, moves[index] & 63
            kind = kind_at(viewer.army, source)
            if has(targets(position, kind, source), target):
                reached = after(position, kind, source, target)
                if is_valid(reached):
                    found[index, at] = _worth(position, reached, target, situation)
    return found
