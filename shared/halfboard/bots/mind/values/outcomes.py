"""The log odds of winning after each move, in each of the positions that may be true."""

from functools import cache
from importlib.resources import files

import numpy as np
from numpy.typing import NDArray

from halfboard.belief.population import Population, Viewer, position_in
from halfboard.bots.mind.values.features import HIDDEN, LAYOUT, MOST_INPUTS, OWN, Side, describe
from halfboard.bots.mind.values.outlook import Known, Outlook
from halfboard.compiled.army import kind_at, squares_of
from halfboard.compiled.bitboards import DOWN, KING_ATTACKS, PAWN, UP, first, has
from halfboard.compiled.compiler import FloatRows, Ints, compiled, inlined
from halfboard.compiled.cover import cover_of
from halfboard.compiled.network import Inputs, Network, load_network, output
from halfboard.compiled.position import Position, after, can_move, checkers, targets

ILLEGAL = -1e9
WON = 12.0
SUREST = 8.0
"""Short of a win, so that mating now is better than mating later."""

_HOME_RANKS = 0xFFFF


@cache
def load_values(has_check: bool) -> Network:
    return load_network(files(__package__) / f"{'blind' if has_check else 'fog'}.npz", LAYOUT)


@compiled
def is_legal(value: float) -> bool:
    return value > ILLEGAL / 2


def where_legal(values: FloatRows) -> NDArray[np.bool_]:
    return values > ILLEGAL / 2


@inlined
def settle_or_describe(
    before: Position, kind: int, move: int, outlook: Outlook, inputs: Inputs
) -> tuple[float, int]:
    """Return the move's value if the rules settle it, or else the number of inputs written."""
    reached = after(before, kind, move >> 6, move & 63)
    own, hidden, rules = reached.other, reached.mover, outlook.rules
    if not hidden.king:
        return WON, 0
    occupied = squares_of(own) | squares_of(hidden)
    threats = cover_of(hidden, DOWN, occupied, -1)
    if threats.once & own.king:
        return ILLEGAL if rules.has_check else -WON, 0
    cover = cover_of(own, UP, occupied & ~hidden.king, threats.once)
    is_check = cover.once & hidden.king != 0
    has_flight = KING_ATTACKS[first(hidden.king)] & ~cover.once & ~squares_of(hidden) != 0
    if rules.has_check and not has_flight and not can_move(reached, -1):
        return WON if is_check or rules.stalemate_wins else 0.0, 0
    taker = 1 << (move & 63) if squares_of(hidden) != squares_of(before.other) else 0
    loud = taker | (checkers(reached) if is_check else 0)
    lately = loud | outlook.exposed & ~(1 << (move & 63))
    ours = Side(OWN, own, cover, Known(lately | _HOME_RANKS, lately, loud, taker))
    theirs = Side(HIDDEN, hidden, threats, outlook.known)
    return 0.0, describe(ours, theirs, outlook, kind != PAWN and not taker, inputs)


@compiled
def outcomes(
    sample: Population, viewer: Viewer, moves: Ints, outlook: Outlook, network: Network
) -> FloatRows:
    """Return a row for each move, with `ILLEGAL` for the positions that refuse it."""
    found, inputs = np.empty((len(moves), len(sample.rows))), np.empty(MOST_INPUTS, np.int32)
    for at in range(len(sample.rows)):
        position, source = position_in(sample.rows, at, viewer), -1
        for index in range(len(moves)):
            if moves[index] >> 6 != source:
                source = moves[index] >> 6
                kind = kind_at(viewer.army, source)
                reach = targets(position, kind, source)
            value = ILLEGAL
            if has(reach, moves[index] & 63):
                value, size = settle_or_describe(position, kind, moves[index], outlook, inputs)
                if size:
                    value = max(-SUREST, min(SUREST, output(network, inputs, size)))
            found[index, at] = value
    return found
