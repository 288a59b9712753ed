"""Playing on from moves that the judge calls bad, after the move and after the advised plan."""

import copy
import itertools
import random
from contextlib import closing, suppress

import numpy as np

from bench.coach.games import forked, game_between, in_parallel
from halfboard.bots.loader import find_bot
from halfboard.game.evolve import apply
from halfboard.protocol.fair_review import ANY
from halfboard.refusal import Refusal
from halfboard.rules.types import COLORS, DRAW, win_for
from testkit.bot_games import play_on, replayed
from testkit.coach import verdicts_on
from testkit.planted_errors import BLIND_RULES

OLD = "bench.mind.yardstick:"
PAIRS = {
    **dict.fromkeys(BLIND_RULES, ("sentry", f"{OLD}Recon", f"{OLD}Scout")),
    "fog": (f"{OLD}Lookout", f"{OLD}Lookout", "casual"),
}
"""None of these shares the mind's code."""
FIXED_BOT = "colonel"
PLAYOUTS = 4
MOST_FROM_A_GAME = 4
MAX_PLIES = 400


def _after(scenario, plies):
    """Return the game as it was when so many moves had been made."""
    earlier, game = forked(scenario), None
    for index, entry in enumerate(scenario.log):
        game = apply(game, entry)
        if game.ply == plies:
            earlier.game, earlier.log = game, scenario.log[: index + 1]
            return earlier
    raise ValueError(plies)


def _following(scenario, plan):
    table, ply = forked(scenario), scenario.game.ply
    for step in plan:
        with suppress(Refusal):  # as when an answer to "any?" has made the try pointless
            if table.game.ply == ply:
                table.act(table.game.to_move, "ask_any") if step == ANY else table.commit(step)
    return table


def _score(scenario, color, seed):
    """Return the mean of some playouts, in which each side knows what it has been told."""
    rng, scores = random.Random(seed), []
    bots = {each: find_bot(FIXED_BOT)(random.Random(rng.random())) for each in COLORS}
    for each, bot in bots.items():
        for frame, _ in replayed(scenario, each):
            bot.observe(frame)
    for _ in range(PLAYOUTS):
        players = copy.deepcopy(bots)
        for bot in players.values():
            bot.rng.seed(rng.random())
        game = play_on(forked(scenario), players, MAX_PLIES).game
        is_drawn = game.result == DRAW or game.ply >= MAX_PLIES
        scores.append(0.5 if is_drawn else float(game.result == win_for(color)))
    return np.mean(scores)


def _trials(job):
    number, seed = job
    rng = random.Random(f"{seed}/{number}")
    rules = list(PAIRS)[number % len(PAIRS)]
    scenario = game_between(*rng.sample(PAIRS[rules], 2), rules, rng.random())
    bad = [it for c in COLORS for it in verdicts_on(scenario.game, c) if it.verdict == "bad"]
    found = []
    for judged in rng.sample(bad, min(len(bad), MOST_FROM_A_GAME)):
        played = _after(scenario, judged.ply)
        advised = _following(_after(scenario, judged.ply - 1), judged.plan)
        dice = rng.random()
        gain = _score(advised, judged.by, dice) - _score(played, judged.by, dice)
        found.append((judged, gain))
    return found


def trials(moves, seed, workers):
    """Return, for each game, its bad moves with what the advice gained there."""
    games, jobs = [], zip(range(100 * moves), itertools.repeat(seed))
    with closing(in_parallel(_trials, jobs, workers)) as results:
        while (left := moves - sum(map(len, games))) > 0:
            games.append(next(results)[:left])
    return games


def measure(moves, seed, workers):
    games = trials(moves, seed, workers)
    totals = np.array([(sum(gain for _, gain in game), len(game)) for game in games])
    drawn = np.random.default_rng(0).choice(totals, (2000, len(totals))).sum(axis=1)
    low, high = np.percentile(drawn[:, 0] / drawn[:, 1], [2.5, 97.5])
    stated = np.mean([judged.loss for game in games for judged, _ in game])
    print(
        f"playing on from {moves} bad moves in {len(games)} games: the plan scored "
        f"{100 * totals[:, 0].sum() / moves:.1f} points more ({100 * low:.1f} to "
        f"{100 * high:.1f}), where the judge had said {100 * stated:.1f}",
        flush=True,
    )
