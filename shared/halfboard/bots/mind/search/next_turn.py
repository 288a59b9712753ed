"""The viewer's next turn: one plan for each thing that the moderator may by then have said."""

from typing import NamedTuple

import numpy as np

from halfboard.belief.population import Population, Viewer, copy_row, position_in, with_room_for
from halfboard.bots.mind.search.open_tries import tries_of
from halfboard.bots.mind.search.replies import Replies
from halfboard.bots.mind.search.stakes import worth_of, worths_of
from halfboard.bots.mind.search.try_order import Order, Prices, best_order
from halfboard.bots.mind.values.outcomes import WON, is_legal, outcomes
from halfboard.bots.mind.values.outlook import outlook_of
from halfboard.compiled.army import squares_of, within
from halfboard.compiled.bitboards import distance, has
from halfboard.compiled.compiler import FloatRows, Floats, Ints, compiled
from halfboard.compiled.network import Network
from halfboard.compiled.position import can_move, checkers

_FEWEST_FOR_AN_OUTLOOK = 24
_FEWEST_TO_CHOOSE_ON = 8
_FINALISTS = 6


class NextTurn(NamedTuple):
    viewer: Viewer
    """After their move, and before any loss to the reply."""
    exposed: int
    idle_moves: int
    values: Network
    prices: Prices


@compiled
def _finalists(worths: FloatRows, weights: Floats, order: Order, moves: Ints) -> Ints:
    """Return the order's tries, and the others that fall least short of it."""
    leads, is_kept = np.zeros(len(moves)), np.zeros(len(moves), np.bool_)
    for row in range(len(moves)):
        mass = 1e-9
        for at in range(len(weights)):
            if is_legal(worths[row, at]):
                leads[row] += weights[at] * (worths[row, at] - order.gains[at])
                mass += weights[at]
        leads[row] = (leads[row] - 1e-9) / mass
    for row in order.tries:
        is_kept[row] = True
    for _ in range(_FINALISTS):
        best = np.argmax(leads)
        is_kept[best], leads[best] = True, -np.inf
    return moves[is_kept]


@compiled
def _obvious(moves: Ints, usual: Ints, pawns: int, lost: int) -> Ints:
    """Return the usual tries, the recaptures and the pawns' captures."""
    is_kept = np.empty(len(moves), np.bool_)
    for row, move in enumerate(moves):
        is_pawn_capture = has(pawns, move >> 6) and (move >> 6 ^ move) & 7 != 0
        is_kept[row] = is_pawn_capture or has(lost, move & 63)
        for each in usual:
            is_kept[row] |= each == move
    return moves[is_kept]


@compiled
def _with_short_steps(chosen: Ints, moves: Ints) -> Ints:
    """Add what the chosen tries' pieces may be left with, since a touched piece must move."""
    is_kept = np.zeros(len(moves), np.bool_)
    for row, move in enumerate(moves):
        for each in chosen:
            is_step = distance(move >> 6, move & 63) == 1 and each >> 6 == move >> 6
            is_kept[row] |= each == move or is_step
    return moves[is_kept]


@compiled
def _group(reached: Population, members: Ints) -> Population:
    rows, weights = with_room_for(len(members))
    for at, member in enumerate(members):
        copy_row(reached.rows, member, rows, at)
        weights[at] = reached.weights[member]
    weights /= weights.sum()
    return Population(rows, weights)


@compiled
def worths_after(replies: Replies, members: Ints, ends: Ints, turn: NextTurn) -> Floats:
    """Return a worth for each reply, or NaN where the plan has no legal try.

    `members` lists the replies that sound alike together, the largest group first, and `ends` says
    where each group ends. A large group chooses among all tries on a part of its positions. A small
    one would choose as if it could see, so it has only the obvious tries.
    """
    army, rights, _, rules = turn.viewer
    everything = _group(replies.reached, members)
    overall = outlook_of(everything, turn.viewer, turn.exposed, turn.idle_moves)
    found, usual, start = np.full(len(members), worth_of(-WON)), np.empty(0, np.int64), 0
    for end in ends:
        these, start = members[start:end], end
        viewer = Viewer(within(army, replies.left[these[0]]), rights, True, rules)
        if not viewer.army.king:
            continue
        group, outlook = _group(replies.reached, these), overall
        if len(these) >= _FEWEST_FOR_AN_OUTLOOK:
            outlook = outlook_of(group, viewer, turn.exposed, turn.idle_moves)
        moves = every_try = tries_of(viewer, -1, True)
        step = min(4, len(these) // _FEWEST_TO_CHOOSE_ON)
        is_checked = checkers(position_in(group.rows, 0, viewer)) != 0
        if step < 2 and len(usual) and rules.has_check and not is_checked:
            moves = _obvious(moves, usual, army.pawns, squares_of(army) & ~squares_of(viewer.army))
        for is_final in range(step < 2, 2):
            part = group if is_final else _group(replies.reached, these[::step].copy())
            moves = _with_short_steps(moves, every_try) if rules.touch_move else moves
            worths = outcomes(part, viewer, moves, outlook, turn.values)
            worths = worths_of(worths.ravel()).reshape(worths.shape)
            order = best_order(worths, part.weights, moves, rules.touch_move, turn.prices)
            if not is_final:
                moves = _finalists(worths, part.weights, order, moves)
                usual = usual if len(usual) or is_checked else moves
        for at, member in enumerate(these):
            if is_legal(order.gains[at]):
                found[member] = order.gains[at]
            elif not is_checked or can_move(position_in(group.rows, at, viewer), -1):
                found[member] = np.nan
    return found
