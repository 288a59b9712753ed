"""How the review's chances compare with the results of games between equals."""

from bench.coach.games import game_between, in_parallel
from bench.mind.calibration import print_tenths
from halfboard.coach.judge.chance import whites_chance
from halfboard.rules.types import COLORS, DRAW, win_for
from testkit.coach import turns_of
from testkit.planted_errors import BLIND_RULES

EVERY_GAME = *BLIND_RULES, "fog"
MAX_PLIES = 400


def _forecasts(job):
    """Return the mover's chance after each move, with their score."""
    number, seed = job
    rules = EVERY_GAME[number % len(EVERY_GAME)]
    game = game_between("colonel", "colonel", rules, f"{seed}/{number}", MAX_PLIES).game
    is_drawn = game.result == DRAW or game.ply >= MAX_PLIES
    found = []
    for color in COLORS:
        score = 0.5 if is_drawn else float(game.result == win_for(color))
        for known, answer in turns_of(game, color):
            if answer.view.ply > known.frame.view.ply:
                chance = whites_chance(known, answer)
                found.append((chance if color == "w" else 1 - chance, score))
    return found


def measure(games, seed, workers):
    print_tenths(list(in_parallel(_forecasts, [(n, seed) for n in range(games)], workers)))
