"""What a move is worth for where it leaves the bot's own pieces, whichever position is true."""

import numpy as np

from halfboard.belief.positions.population import Population, Viewer, army_in, position_of
from halfboard.bots.general.exchange import RECAPTURED, VALUES
from halfboard.bots.general.outcome import THEIR_PROGRESS
from halfboard.bots.general.situation import Situation
from halfboard.compiled.army import Army, covered_by, kind_at, squares_of
from halfboard.compiled.bitboards import (
    BETWEEN,
    DOWN,
    KINDS,
    KING,
    PAWN,
    QUEEN,
    UP,
    attacks,
    beside,
    first,
    has,
    ranks_advanced,
    stepped,
)
from halfboard.compiled.compiler import FloatRows, Floats, Ints, compiled
from halfboard.compiled.position import after

_EACH_FURTHER_MOVE = 0.6
_FURTHER_MOVES = 3
_ENDGAME_FORCE = 0.3
_RISK_IF_EMPTY = 0.3
_NOBODY = Army(0, 0, 0, 0, 0, 0)
_CENTRALITY = np.array(
    [min(at & 7, 7 - (at & 7)) + min(at >> 3, 2) for at in range(64)], np.float64
)


@compiled
def _prizes(sample: Population, own: Army, situation: Situation) -> tuple[FloatRows, Floats]:
    """Return what each kind can expect from landing on each square, and each square's vacancy."""
    prizes, vacancy = np.zeros((KINDS, 64)), np.ones(64)
    for at in range(len(sample.rows)):
        hidden, chance = army_in(sample.rows, at), sample.weights[at]
        attacked = covered_by(hidden, DOWN, squares_of(hidden) | squares_of(own))
        by_pawns = beside(stepped(hidden.pawns, DOWN))
        for square in range(64):
            gain, risk = 0.0, _RISK_IF_EMPTY * has(by_pawns, square)
            if has(squares_of(hidden), square):
                vacancy[square] -= chance
                if has(hidden.king, square):
                    continue
                gain = VALUES[kind_at(hidden, square)] * situation.capture_weight
                if has(hidden.pawns, square):
                    gain += THEIR_PROGRESS[ranks_advanced(square, DOWN)]
                risk = RECAPTURED * has(attacked, square)
            if gain or risk:
                for kind in range(KING):
                    prizes[kind, square] += chance * (gain - risk * VALUES[kind])
                prizes[KING, square] += chance * gain * (risk == 0)
    return prizes, vacancy


@compiled
def _best_in_reach(kind: int, source: int, own: int, worth: Floats, vacancy: Floats) -> float:
    best, squares = 0.0, attacks(kind, source, own, UP) & ~own
    while squares:
        value, path = worth[first(squares)], BETWEEN[source, first(squares)]
        while path:
            value *= vacancy[first(path)]
            path &= path - 1
        best = max(best, value)
        squares &= squares - 1
    return best


@compiled
def _prospects(sample: Population, own: Army, situation: Situation) -> FloatRows:
    """Return, by kind and square, the best capture to hope for from there in a few moves."""
    prizes, vacancy = _prizes(sample, own, situation)
    prospects = np.zeros((KINDS, 64))
    for kind in range(KINDS):
        for _ in range(
            1 if kind == PAWN else 2 * _FURTHER_MOVES if kind == KING else _FURTHER_MOVES
        ):
            later = _EACH_FURTHER_MOVE * prospects[kind] + np.minimum(prizes[kind], 0)
            worth = np.maximum(prizes[kind], later)
            for square in range(64):
                prospects[kind, square] = _best_in_reach(kind, square, own.pawns, worth, vacancy)
    return prospects


@compiled
def _value(own: Army, prospects: FloatRows, situation: Situation) -> float:
    weights, total = situation.weights, 0.0
    guarded = covered_by(own, UP, squares_of(own))
    for kind in range(KINDS):
        pieces = own[kind]
        while pieces:
            square = first(pieces)
            pieces &= pieces - 1
            total += weights.aim * prospects[kind, square] * (kind != PAWN)
            if kind == KING:
                total -= weights.king_at_home * (square >> 3) * (situation.force - _ENDGAME_FORCE)
            else:
                exposure = 1 + (square >> 3) / 2
                total -= weights.guarded * exposure * situation.force * (not has(guarded, square))
                total += weights.development * _CENTRALITY[square] * (PAWN < kind < QUEEN - 1)
    return total


@compiled
def placements(sample: Population, viewer: Viewer, moves: Ints, situation: Situation) -> Floats:
    prospects, alone = _prospects(sample, viewer.army, situation), position_of(viewer, _NOBODY, 0)
    found = np.empty(len(moves))
    for index in range(len(moves)):
        source, target = moves[index] >> 6, moves[index] & 63
        reached = after(alone, kind_at(viewer.army, source), source, target)
        found[index] = _value(reached.other, prospects, situation)
    return found
