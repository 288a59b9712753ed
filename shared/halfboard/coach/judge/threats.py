"""What the opponent's reply may take after one try."""

from collections.abc import Iterator
from typing import NamedTuple

import chess
import numpy as np
from numpy.typing import NDArray

from halfboard.belief.population import LAST_MOVE
from halfboard.bots.mind.search.open_tries import viewer_after
from halfboard.bots.mind.search.replies import replies_to
from halfboard.bots.mind.search.situation import Situation
from halfboard.bots.mind.values.outcomes import SUREST, WON
from halfboard.compiled.army import squares_of
from halfboard.compiled.bitboards import KINDS, PAWN, PAWN_ATTACKS, UP, first, signed
from halfboard.compiled.compiler import Floats, IntRows, Ints

UNKNOWN = -1


class Threat(NamedTuple):
    chance: float
    square: int
    attacker: int
    """The likeliest kind, and the likeliest square that it comes from. Either may be `UNKNOWN`."""
    start: int


def threats_after(
    situation: Situation, row: int, is_made: NDArray[np.bool_], *, was_warned: bool
) -> list[Threat]:
    """Return one for each piece at risk, in the positions where this row's try is the move.

    `was_warned` says that the opponent has been told of a pawn's capture. Bots often pass one over,
    which the habits know. A person goes on trying until it is found.
    """
    found = [*_by_habit(situation, row, is_made)]
    found += _by_pawns(situation, row, is_made) if was_warned else []
    return list({each.square: each for each in sorted(found)}.values())


def kinds_on(rows: IntRows, squares: Ints) -> Ints:
    """Return, for each row, the kind of the hidden piece on its square, or -1."""
    stands = rows[:, :KINDS] >> squares[:, None] & 1
    return np.where(stands.any(axis=1), stands.argmax(axis=1), -1)


def commonest(values: Ints, weights: Floats) -> int:
    return int(np.bincount(values, weights).argmax())


def _by_habit(situation: Situation, row: int, is_made: NDArray[np.bool_]) -> Iterator[Threat]:
    sample, viewer = situation.sample, situation.viewer
    move, odds = int(situation.moves[row]), situation.odds[row]
    mass, army = sample.weights @ is_made, viewer_after(viewer, move).army
    if kings_lost := sample.weights @ (is_made & (odds == -WON)):
        yield Threat(float(kings_lost / mass), first(army.king), UNKNOWN, UNKNOWN)
    undecided = np.flatnonzero(is_made & (np.abs(odds) <= SUREST))
    exposed = situation.outlook.exposed
    replies = replies_to(move, sample, undecided, viewer, exposed, situation.habits, 0)
    (rows, weights), lost = replies.reached, squares_of(army) & ~replies.left
    for mask in np.unique(lost[lost != 0]).tolist():
        these, last = lost == mask, rows[lost == mask, LAST_MOVE]
        attacker = commonest(kinds_on(rows[these], last & 63), weights[these])
        start = commonest(last >> 6, weights[these])
        yield Threat(float(weights[these].sum() / mass), first(mask), attacker, start)


def _by_pawns(situation: Situation, row: int, is_made: NDArray[np.bool_]) -> Iterator[Threat]:
    """Yield the chance that a pawn attacks it, for each piece that stays and is worth more."""
    (rows, weights), move = situation.sample, int(situation.moves[row])
    army, target = viewer_after(situation.viewer, move).army, move & 63
    pawns = rows[:, PAWN] & ~signed(1 << target)
    for square in chess.SquareSet(squares_of(army) & ~army.pawns & ~army.king) - {target}:
        if attacked := weights @ (is_made & (pawns & PAWN_ATTACKS[UP, square] != 0)):
            yield Threat(float(attacked / (weights @ is_made)), square, PAWN, UNKNOWN)
