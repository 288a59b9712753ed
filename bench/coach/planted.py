"""Verdicts on turns that were made to be plainly wrong, or plainly right."""

import statistics

from bench.coach.games import in_parallel
from testkit import planted_errors as makers
from testkit.coach import last_verdict, verdicts_on
from testkit.planted_errors import is_judged_rightly, planted

ERRORS = makers.queen_not_recaptured, makers.left_to_a_pawn, makers.try_ruled_out
RIGHT_MOVES = makers.queen_recaptured, makers.forced_move, makers.known_mate


def _is_right(job):
    case = planted(*job)
    return is_judged_rightly(case, last_verdict(case.scenario.game))


def _bad_of_ten(seed):
    game = planted(makers.aimless_rook_moves, seed).game
    return sum(each.verdict == "bad" for each in verdicts_on(game, "w"))


def measure(cases, seed, workers):
    seeds = [f"{seed}/{number}" for number in range(cases)]
    for maker in (*ERRORS, *RIGHT_MOVES, makers.move_forced_unawares):
        right = sum(in_parallel(_is_right, [(maker, each) for each in seeds], workers))
        print(f"{maker.__name__}: {right} of {cases} judged rightly", flush=True)
    counts = list(in_parallel(_bad_of_ten, seeds, workers))
    print(
        f"ten aimless rook moves: five or more are bad in {sum(n >= 5 for n in counts)} of {cases} "
        f"games; {statistics.median(counts)} at the median, and {min(counts)} at least"
    )
