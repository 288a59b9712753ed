"""Correcting the values of the best tries, by following each for a turn more."""

import numpy as np

from halfboard.bots.mind.search.next_turn import NextTurn, worths_after
from halfboard.bots.mind.search.open_tries import viewer_after
from halfboard.bots.mind.search.replies import replies_to
from halfboard.bots.mind.search.situation import Situation
from halfboard.bots.mind.search.stakes import Gains, worths_of
from halfboard.bots.mind.search.try_order import Order, Prices, best_order
from halfboard.bots.mind.values.outcomes import SUREST, where_legal
from halfboard.compiled.compiler import FloatRows, Floats, Ints

TRUST = 0.6
"""The habits only guess at the reply, so the network's own view of a move keeps a share."""
_OUT_OF_REACH = 0.4
"""In log odds, how far behind the best a try is not worth following."""
_RARITY = 0.002
_POSITIONS_FOR_HALF_TRUST = 20


def corrections(situation: Situation, gains: Gains, order: Order, most: int, seed: int) -> Floats:
    """Return log odds to add to each move. They only compare the moves that were followed."""
    weights, found = situation.sample.weights, np.zeros(len(situation.moves))
    rows = _contenders(situation, gains, order, most)
    if len(rows) > 1:
        changes = np.array([changes_after(situation, row, seed, gains.slope) for row in rows])
        is_known = ~np.isnan(changes)
        # Comparing within each position cancels the luck of the reply that was drawn there.
        usual = np.nansum(changes, axis=0) / np.maximum(1, is_known.sum(axis=0))
        evidence = is_known @ weights + _POSITIONS_FOR_HALF_TRUST / len(weights)
        found[rows] = np.where(is_known, changes - usual, 0) @ weights / evidence
    return TRUST * found / gains.slope


def _contenders(situation: Situation, gains: Gains, order: Order, most: int) -> Ints:
    rows, weights = gains.rows, situation.sample.weights
    if situation.viewer.rules.touch_move:
        rows = _with_forced_moves(situation, rows)
    is_legal = where_legal(rows)
    totals = np.where(is_legal, rows - order.gains, 0) @ weights
    leads = totals / (is_legal @ weights + 1e-9)
    leads -= _RARITY / (where_legal(gains.rows) @ weights + 1e-9)
    best = np.argsort(-leads, kind="stable")[:most]
    return np.compress(leads[best] > leads.max() - _OUT_OF_REACH, best)


def _with_forced_moves(situation: Situation, gains: FloatRows) -> FloatRows:
    """Where a try is refused, put what the touched piece would then gain."""
    moves, weights, found = situation.moves, situation.sample.weights, gains.copy()
    for source in np.unique(moves >> 6):
        rows = moves >> 6 == source
        forced = best_order(gains[rows], weights, moves[rows], False, situation.prices).gains
        found[rows] = np.where(where_legal(gains[rows]), gains[rows], forced)
    return found


def changes_after(situation: Situation, row: int, seed: int, slope: float) -> Floats:
    """Return, by position, how much more the move is worth a turn later than it seems now.

    It is NaN where the move is refused or ends the game. `slope` is that of the gains.
    """
    sample, viewer, outlook = situation.sample, situation.viewer, situation.outlook
    move, odds = int(situation.moves[row]), situation.odds[row]
    unsettled = np.flatnonzero(np.abs(odds) <= SUREST)
    replies = replies_to(move, sample, unsettled, viewer, outlook.exposed, situation.habits, seed)
    if not len(replies.calls):
        return np.full(len(odds), np.nan)
    moved = viewer_after(viewer, move)
    idle_moves = (outlook.idle_moves + 1) * (moved.army.pawns == viewer.army.pawns)
    prices = Prices(0.0, situation.prices.doubt * slope)
    turn = NextTurn(moved, outlook.exposed, idle_moves, situation.values, prices)
    worths = worths_after(replies, *_grouped(replies.calls), turn)
    shares = replies.reached.weights * ~np.isnan(worths)
    mass = np.bincount(replies.parents, shares, len(odds))
    total = np.bincount(replies.parents, shares * np.nan_to_num(worths), len(odds))
    later: Floats = np.divide(total, mass, out=np.full(len(odds), np.nan), where=mass > 0)
    return later - worths_of(odds)


def _grouped(calls: Ints) -> tuple[Ints, Ints]:
    """Return the indices with equal calls together, the commonest first, and each group's end."""
    _, group, sizes = np.unique(calls, return_inverse=True, return_counts=True)
    return np.lexsort((group, -sizes[group])), np.sort(sizes)[::-1].cumsum()
