"""A match of many games. Each bot has its own process, so a crash loses only that bot's game."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

import chess

from halfboard.arena.game import ArenaGame
from halfboard.bots.loader import BUILT_IN
from halfboard.bots.running.dedicated import DedicatedPlayer, require_bot
from halfboard.bots.running.process import BotProcess
from halfboard.game.events import Seat
from halfboard.game.state import Game
from halfboard.rules.rulesets import RulesName
from halfboard.rules.types import COLORS, Color, Mode, opponent
from halfboard.runtime.tasks import task_group

PATIENCE_SECONDS = 10


class ScheduledGame(NamedTuple):
    number: int
    color: Color
    """The colour that the first bot plays."""
    start_fen: str = chess.STARTING_FEN


class PlayedGame(NamedTuple):
    scheduled: ScheduledGame
    game: Game
    failure: str | None
    """What went wrong with the loser's bot, if that is how it lost."""


def alternating(games: int, start_fen: str = chess.STARTING_FEN) -> Iterator[ScheduledGame]:
    return (ScheduledGame(index + 1, COLORS[index % 2], start_fen) for index in range(games))


@dataclass(frozen=True)
class Match:
    """Each game depends only on the seed and its `ScheduledGame`, not on the concurrency."""

    first: str
    second: str
    seed: int
    patience: float = PATIENCE_SECONDS
    rules: RulesName = "table"
    mode: Mode = "blind"

    async def play(
        self,
        schedule: Iterable[ScheduledGame],
        concurrency: int,
        report: Callable[[PlayedGame], None],
    ) -> None:
        """Report each game as it ends. Raises `OperatorError` if a bot cannot be loaded."""
        waiting = iter(schedule)
        async with task_group() as group:
            for _ in range(concurrency):
                group.create_task(self._play_in_sequence(waiting, report))

    async def _play_in_sequence(
        self, waiting: Iterator[ScheduledGame], report: Callable[[PlayedGame], None]
    ) -> None:
        async with BotProcess(self.patience) as first, BotProcess(self.patience) as second:
            await require_bot(first, self.first)
            await require_bot(second, self.second)
            for scheduled in waiting:
                report(await self._play_one(scheduled, first, second))

    async def _play_one(
        self, scheduled: ScheduledGame, first: BotProcess, second: BotProcess
    ) -> PlayedGame:
        sides = {
            scheduled.color: (first, self.first),
            opponent(scheduled.color): (second, self.second),
        }
        players = {
            color: DedicatedPlayer(process, name, f"{self.seed}/{scheduled.number}/{color}")
            for color, (process, name) in sides.items()
        }
        seats = {color: _seat(color, name) for color, (_, name) in sides.items()}
        arena_game = ArenaGame(players, seats, scheduled.start_fen, self.rules, self.mode)
        game = await arena_game.play()
        for color, player in players.items():
            if not (arena_game.failure and color == arena_game.last_asked):
                await player.finish()
        return PlayedGame(scheduled, game, arena_game.failure)


def _seat(color: Color, name: str) -> Seat:
    """As on a server, only a house bot's failed tries are hidden from its opponent."""
    if name in BUILT_IN:
        return Seat(color, name, bot=name)
    return Seat(color, name, automated=True)
