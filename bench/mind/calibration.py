"""How the chances that a bot states compare with its results."""

import numpy as np

from halfboard.bots.mind.values.calibration import calibrated, terms_of
from halfboard.rules.types import DRAW, win_for

RESAMPLES = 1000
NEWTON_STEPS = 30


def forecasts_in(watched):
    """Yield each chance that a bot stated, with its score in that game."""
    result = watched.played.game.result
    for color, chances in watched.chances.items():
        for chance in chances:
            yield chance, 0.5 if result == DRAW else float(result == win_for(color))


def totals_by_tenth(forecasts):
    """Return, for each tenth, the moves of one game, their stated chances and their results."""
    totals = np.zeros((3, 10))
    for chance, score in forecasts:
        totals[:, min(9, int(10 * chance))] += 1, chance, score
    return totals


def fitted_weights(games):
    """Return the calibration's weights that would have fitted best, by logistic regression."""
    stated, scores = np.array([each for game in games for each in game]).T
    seeming = 1 / (1 + np.exp(-np.linspace(-12, 12, 2001)))
    terms = terms_of(np.interp(stated, [calibrated(each) for each in seeming], seeming))
    weights = np.zeros(terms.shape[1])
    for _ in range(NEWTON_STEPS):
        fit = 1 / (1 + np.exp(-terms @ weights))
        weights -= np.linalg.solve((terms.T * fit * (1 - fit)) @ terms, terms.T @ (fit - scores))
    return weights


def print_tenths(games):
    """The moves of a game share its result, so the intervals come from resampling whole games."""
    totals, rng = np.array([totals_by_tenth(game) for game in games]), np.random.default_rng(0)
    moves, stated, scored = totals.sum(axis=0)
    drawn = np.array([rng.choice(totals, len(totals)).sum(axis=0) for _ in range(RESAMPLES)])
    lows, highs = np.percentile(drawn[:, 2] / drawn[:, 0], [2.5, 97.5], axis=0)
    for tenth, (count, low, high) in enumerate(zip(moves, lows, highs, strict=True)):
        print(
            f"stated {stated[tenth] / count:.1%}, scored {scored[tenth] / count:.1%} "
            f"({low:.1%} to {high:.1%}), at {count:.0f} moves"
        )
