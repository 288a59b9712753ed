"""How well the fair review's heat map predicts the hidden pieces, beside two naive guesses.

python -m bench.heat_maps [GAMES]

The Brier score is the mean squared error over the squares that hold none of the mover's pieces.
"""

import statistics
import sys
from collections import defaultdict

import chess

from halfboard.analysis.fair.knowledge import turns_of
from halfboard.records.details import details_of
from halfboard.records.record import record_of
from testkit.bot_games import bot_game

PAIRS = [("casual", "casual"), ("casual", "scout"), ("scout", "casual")]
RULESETS = ("table", "berkeley", "wild16")
MAX_PLIES = 120


def brier_scores(rules: str, seed: int) -> dict[str, float]:
    game = bot_game(*PAIRS[seed % len(PAIRS)], rules=rules, seed=seed, plies=MAX_PLIES).game
    truth, errors = chess.Board(), defaultdict(list)
    for turn in turns_of(record_of(game), details_of(game)):
        hidden = chess.SquareSet(truth.occupied_co[not truth.turn])
        unknown = ~chess.SquareSet(truth.occupied_co[truth.turn])
        at_home = chess.SquareSet(chess.Board().occupied_co[not truth.turn])
        guesses = {
            "heat map": turn.heat(),
            "nothing has moved": [float(square in at_home) for square in chess.SQUARES],
            "even spread": [len(hidden) / len(unknown)] * 64,
        }
        for name, guess in guesses.items():
            errors[name] += [(guess[square] - (square in hidden)) ** 2 for square in unknown]
        truth.push(turn.move)
    return {name: statistics.fmean(squares) for name, squares in errors.items()}


if __name__ == "__main__":
    games = int(sys.argv[1]) if sys.argv[1:] else 50
    for rules in RULESETS:
        scores = [brier_scores(rules, seed) for seed in range(games)]
        means = {
            name: round(statistics.fmean(each[name] for each in scores), 3) for name in scores[0]
        }
        wins = sum(min(each, key=each.get) == "heat map" for each in scores)
        print(f"{rules}: {means}; the heat map is best in {wins} of {games} games", flush=True)
