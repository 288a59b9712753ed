"""How often the Casual bot runs out of tries and resigns: `python bench/casual.py --help`."""

import argparse
import asyncio
import random
import sys
from collections import Counter
from dataclasses import dataclass

import chess

from halfboard.arena.referee import Referee
from halfboard.bots.casual import Casual
from halfboard.game.state import Game
from halfboard.protocol.frames import Frame
from halfboard.protocol.house_bots import HOUSE_BOTS
from halfboard.rules.types import COLORS, Color

OPPONENTS = ("casual", "random")


@dataclass
class Score:
    games: int = 0
    resignations: int = 0
    most_failed_tries: int = 0
    """In any one turn."""


def measure(opponent: str, games: int, seed: int) -> Score:
    """Play blind games, Casual changing colour each time against the random mover."""
    score = Score()
    for number in range(games):
        colors = COLORS if opponent == "casual" else (COLORS[number % 2],)
        game = _play(colors, random.Random(f"{seed}/{number}"))
        failures = Counter(said.ply for said in game.calls if said.audience != "both")
        score.most_failed_tries = max([score.most_failed_tries, *failures.values()])
        score.games += 1
        score.resignations += game.reason == "resignation"
    return score


class _CasualPlayer:
    def __init__(self, rng: random.Random) -> None:
        self._bot = Casual(rng)
        self.observe = self._bot.observe

    async def choose(self, frame: Frame) -> chess.Move | None:
        return self._bot.choose(frame)


class _LegalMover:
    """It looks over the referee's shoulder, and so never fails a try."""

    referee: Referee

    def __init__(self, rng: random.Random) -> None:
        self._rng = rng

    def observe(self, frame: Frame) -> None:
        pass

    async def choose(self, frame: Frame) -> chess.Move:
        return self._rng.choice(list(self.referee.game.board.legal_moves))


def _play(bot_colors: tuple[Color, ...], rng: random.Random) -> Game:
    mover = _LegalMover(rng)
    players = {color: _CasualPlayer(rng) if color in bot_colors else mover for color in COLORS}
    mover.referee = Referee(
        players, dict.fromkeys(COLORS, HOUSE_BOTS["casual"].seat), chess.STARTING_FEN
    )
    return asyncio.run(mover.referee.play())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1000, help="against each opponent")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    if options.games < 1:
        parser.error("--games must be at least 1")
    for opponent in OPPONENTS:
        score = measure(opponent, options.games, options.seed)
        sys.stdout.write(
            f"casual v {opponent}: {score.games} games, {score.resignations} resignations "
            f"({score.resignations / score.games:.2%}), "
            f"at most {score.most_failed_tries} failed tries in a turn\n"
        )


if __name__ == "__main__":
    main()
