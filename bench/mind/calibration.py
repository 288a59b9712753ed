"""How the chances that a bot states compare with its results."""

import numpy as np

from halfboard.rules.types import DRAW, win_for

RESAMPLES = 1000


def totals_by_tenth(watched):
    """Return, for each tenth, the moves of one game, their stated chances and their results."""
    totals, result = np.zeros((3, 10)), watched.played.game.result
    for color, chances in watched.chances.items():
        score = 0.5 if result == DRAW else result == win_for(color)
        for chance in chances:
            totals[:, min(9, int(10 * chance))] += 1, chance, score
    return totals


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
