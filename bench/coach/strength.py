"""Whether the judge tells a stronger player from a weaker one, and how long it takes."""

import statistics
import time

from bench.coach.games import game_between, in_parallel
from testkit.coach import verdicts_on
from testkit.planted_errors import BLIND_RULES

WEAKER = {"recon": BLIND_RULES, "casual": BLIND_RULES, "lookout": ("fog",)}
PLIES = 80


def _judged(job):
    weaker, number, seed = job
    rules, colors = WEAKER[weaker][number % len(WEAKER[weaker])], "wb" if number % 2 else "bw"
    names = dict(zip(colors, ("general", weaker), strict=True))
    game = game_between(names["w"], names["b"], rules, f"{seed}/{number}", PLIES).game
    began = time.process_time()
    sides = [verdicts_on(game, color) for color in colors]
    return sides, game.ply, time.process_time() - began


def _share_bad(sides):
    return statistics.fmean(each.verdict == "bad" for side in sides for each in side)


def measure(games, seed, workers):
    for weaker in WEAKER:
        jobs = [(weaker, number, seed) for number in range(games)]
        results = list(in_parallel(_judged, jobs, workers))
        means = [[statistics.fmean(it.loss for it in side) for side in r[0]] for r in results]
        told = sum(strong < weak for strong, weak in means)
        strong, weak = (_share_bad(r[0][index] for r in results) for index in (0, 1))
        times = [seconds for _, plies, seconds in results if plies == PLIES] or [0]
        print(
            f"general and {weaker}: the lower mean loss in {told} of {games} games; "
            f"{strong:.2%} and {weak:.2%} of moves bad. {len(times)} games of {PLIES} plies took "
            f"{statistics.median(times):.1f} s of CPU at the median, and {max(times):.1f} at most",
            flush=True,
        )
