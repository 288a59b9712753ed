"""Rates the house bots of one mode by a round robin: `python -m bench.bot_ratings MODE GAMES`.

Each pair plays so many games. The ratings are Elo's that fit the results best, with Casual fixed.
Each pair is also given one draw, since a bot that never loses would have no finite rating.
"""

import asyncio
import itertools
import sys

import chess
import numpy as np

from bench.mind.games import Pairing, play_all
from halfboard.arena.game import ArenaGame
from halfboard.arena.match import alternating
from halfboard.bots.running.pool import BotPool
from halfboard.game.events import Seat
from halfboard.protocol.house_bots import HOUSE_BOTS
from halfboard.rules.types import DRAW, win_for
from halfboard.runtime.programs import usable_cores

CASUAL_RATING = 800
SEED = 8001
RESAMPLES = 200


def share_of(game, color):
    return 0.5 if game.result == DRAW else float(game.result == win_for(color))


async def vanilla_game(pool, pair, number):
    bots = dict(zip("wb" if number % 2 else "bw", pair, strict=True))
    players = {
        color: pool.player(bot, f"{SEED}/{pair}/{number}/{color}") for color, bot in bots.items()
    }
    seats = {color: Seat(color, bot, bot=bot) for color, bot in bots.items()}
    arena = ArenaGame(players, seats, chess.STARTING_FEN, mode="vanilla")
    game = await arena.play()
    assert not arena.failure, arena.failure
    return share_of(game, next(iter(bots)))


async def vanilla_match(pair, games):
    async with BotPool(1) as pool:
        return [await vanilla_game(pool, pair, number) for number in range(games)]


def match(pair, mode, games):
    if mode == "vanilla":
        return asyncio.run(vanilla_match(pair, games))
    pairing = Pairing(*pair, "fog" if mode == "fog" else "table", SEED)
    watched = play_all(pairing, alternating(games), usable_cores())
    return [share_of(each.played.game, each.played.scheduled.color) for each in watched]


def ratings(names, results):
    points = np.zeros((len(names), len(names)))
    for (first, second), shares in results.items():
        one, other = names.index(first), names.index(second)
        points[one, other], points[other, one] = sum(shares) + 0.5, len(shares) - sum(shares) + 0.5
    strengths = np.ones(len(names))
    for _ in range(2000):
        strengths = points.sum(axis=1) / (
            (points + points.T) / np.add.outer(strengths, strengths)
        ).sum(axis=1)
    return CASUAL_RATING + 400 * np.log10(strengths / strengths[names.index("casual")])


def main(mode, games):
    names, results = [bot.id for bot in HOUSE_BOTS.values() if mode in bot.modes], {}
    for pair in itertools.combinations(names, 2):
        results[pair] = match(pair, mode, games)
        print(f"{' against '.join(pair)}: {sum(results[pair]):g} of {games}", flush=True)
    rng = np.random.default_rng(SEED)
    resampled = [
        ratings(
            names, {pair: rng.choice([*shares, 0.5], games) for pair, shares in results.items()}
        )
        for _ in range(RESAMPLES)
    ]
    for name, rating, error in zip(
        names, ratings(names, results), np.std(resampled, axis=0), strict=True
    ):
        print(f"{name}: {rating:.0f} ± {1.96 * error:.0f}")


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]))
