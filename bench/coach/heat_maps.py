"""How well the heat map predicts the hidden pieces, beside two naive guesses.

The Brier score is the mean squared error over the squares that hold none of the mover's pieces.
"""

import statistics
from collections import defaultdict

import chess

from bench.coach.games import game_between, in_parallel
from halfboard.rules.fen import board_after
from testkit.coach import turns_of
from testkit.planted_errors import BLIND_RULES

PAIRS = [("casual", "casual"), ("casual", "scout"), ("scout", "casual")]


def _heat_by_ply(game, color):
    found = {}
    for known, _ in turns_of(game, color):
        found.setdefault(known.frame.view.ply, known.heat_map())
    return found


def _brier_scores(job):
    rules, number, seed = job
    game = game_between(*PAIRS[number % len(PAIRS)], rules, f"{seed}/{number}").game
    errors = defaultdict(list)
    for ply, heat in (_heat_by_ply(game, "w") | _heat_by_ply(game, "b")).items():
        truth = board_after(game.start_fen, game.moves[:ply])
        hidden = chess.SquareSet(truth.occupied_co[not truth.turn])
        unknown = ~chess.SquareSet(truth.occupied_co[truth.turn])
        at_home = chess.SquareSet(chess.Board().occupied_co[not truth.turn])
        guesses = {
            "heat map": [percent / 100 for percent in heat],
            "nothing has moved": [float(square in at_home) for square in chess.SQUARES],
            "even spread": [len(hidden) / len(unknown)] * 64,
        }
        for name, guess in guesses.items():
            errors[name] += [(guess[square] - (square in hidden)) ** 2 for square in unknown]
    return {name: statistics.fmean(squares) for name, squares in errors.items()}


def measure(games, seed, workers):
    for rules in BLIND_RULES:
        jobs = [(rules, number, seed) for number in range(games)]
        scores = list(in_parallel(_brier_scores, jobs, workers))
        means = {name: round(statistics.fmean(it[name] for it in scores), 3) for name in scores[0]}
        wins = sum(min(each, key=each.get) == "heat map" for each in scores)
        print(f"{rules}: {means}; the heat map is best in {wins} of {games} games", flush=True)
