"""The chance of winning after a move, on what its player knew once it had been called."""

import numpy as np

from halfboard.belief.calls import own_move
from halfboard.belief.evidence import allowing
from halfboard.belief.population import Population, thinned
from halfboard.bots.mind.search.stakes import chance_of_tries
from halfboard.bots.mind.values.calibration import calibrated
from halfboard.coach.judge.knowledge import Knowledge
from halfboard.compiled.bitboards import KINDS
from halfboard.protocol.frames import Frame
from halfboard.rules.types import DRAW, win_for

POSITIONS = 400


def whites_chance(known: Knowledge, answer: Frame) -> float:
    """`answer` is the frame that follows the player's move, which `known` has yet to observe."""
    if answer.result:
        return 0.5 if answer.result == DRAW else float(answer.result == win_for("w"))
    source, target, victims, _ = own_move(known.frame, answer, answer.announcements)
    move = source << 6 | target
    known.mind.look(POSITIONS)
    sample = thinned(_as_called(known, move, victims), POSITIONS, known.luck())
    odds = known.mind.situation(sample, np.array([move])).odds
    seeming = chance_of_tries(odds, sample.weights, np.zeros(1, np.int64))
    chance = calibrated(seeming, known.mind.idle_moves)
    return chance if answer.you == "w" else 1 - chance


def _as_called(known: Knowledge, move: int, victims: int) -> Population:
    """Return the positions in which the move is legal, and takes what it was said to."""
    everything = known.mind.belief.population
    rows, weights = allowing(everything, known.evidence.viewer, move)
    there = (rows[:, :KINDS] >> (move & 63) & 1) @ (1 << np.arange(KINDS))
    fits = there & victims != 0 if victims else there == 0
    if fits.any():
        return Population(rows[fits], weights[fits])
    return Population(rows, weights) if len(rows) else everything
