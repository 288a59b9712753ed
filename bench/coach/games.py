"""Bots' games for the judge, made and judged on all cores."""

import copy
from multiprocessing import get_context

from halfboard.bots.loader import find_bot
from testkit.bot_games import bot_game

MAX_PLIES = 120


def game_between(white, black, rules, seed, plies=MAX_PLIES):
    """`rules` is the name of blind rules, or `fog`."""
    terms = {"mode": "fog"} if rules == "fog" else {"rules": rules}
    return bot_game(white, black, seed=seed, plies=plies, **terms)


def forked(scenario):
    twin = copy.copy(scenario)
    twin.log = list(scenario.log)
    return twin


def in_parallel(work, jobs, workers):
    """Yield the results in the jobs' order. Closing the generator stops the work."""
    find_bot("coach")  # once, before the workers fork
    with get_context("fork").Pool(workers) as pool:
        yield from pool.imap(work, jobs)
