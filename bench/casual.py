"""How often the Casual bot runs out of tries and resigns: `python bench/casual.py --help`."""

import argparse
import asyncio
import random
import sys
from collections import Counter
from dataclasses import dataclass

import chess

from halfboard.arena.game import ArenaGame
from halfboard.bots.casual import Casual
from halfboard.game.state import Game
from halfboard.protocol.frames import Frame
from halfboard.protocol.house_bots import HOUSE_BOTS
from halfboard.rules.types import COLORS, Color

OPPONENTS = ("casual", "random")


@dataclass
class Counts:
    games: int = 0
    resignations: int = 0
    most_failed_tries: int = 0
    """In any one turn."""


def measure(opponent: str, games: int, seed: int) -> Counts:
    """Play blind games, Casual changing colour each time against the random mover."""
    counts = Counts()
    for number in range(games):
        colors = COLORS if opponent == "casual" else (COLORS[number % 2],)
        game = _play(colors, random.Random(f"{seed}/{number}"))
        failures = Counter(said.ply for said in game.calls if said.audience != "both")
        counts.most_failed_tries = max([counts.most_failed_tries, *failures.values()])
        counts.games += 1
        counts.resignations += game.reason == "resignation"
    return counts


class _CasualPlayer:
    def __init__(self, rng: random.Random) -> None:
        self._bot = Casual(rng)
        self.observe = self._bot.observe

    async def choose(self, frame: Frame) -> chess.Move | None:
        return self._bot.choose(frame)


class _LegalMover:
    """It reads the true position, and so never fails a try."""

    arena_game: ArenaGame

    def __init__(self, rng: random.Random) -> None:
        self._rng = rng

    def observe(self, frame: Frame) -> None:
        pass

    async def choose(self, frame: Frame) -> chess.Move:
        return self._rng.choice(list(self.arena_game.game.board.legal_moves))


def _play(bot_colors: tuple[Color, ...], rng: random.Random) -> Game:
    mover = _LegalMover(rng)
    players = {color: _CasualPlayer(rng) if color in bot_colors else mover for color in COLORS}
    mover.arena_game = ArenaGame(
        players, dict.fromkeys(COLORS, HOUSE_BOTS["casual"].seat), chess.STARTING_FEN
    )
    return asyncio.run(mover.arena_game.play())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1000, help="against each opponent")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    if options.games < 1:
        parser.error("--games must be at least 1")
    for opponent in OPPONENTS:
        counts = measure(opponent, options.games, options.seed)
        sys.stdout.write(
            f"casual v {opponent}: {counts.games} games, {counts.resignations} resignations "
            f"({counts.resignations / counts.games:.2%}), "
            f"at most {counts.most_failed_tries} failed tries in a turn\n"
        )


if __name__ == "__main__":
    main()
