"""Many games at once. Each bot has a process to itself, so it can lose no game but its own."""

import asyncio
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

import chess

from halfboard.arena.referee import Referee
from halfboard.bots.catalogue import BUILT_IN
from halfboard.bots.running.resident import Resident, require_bot
from halfboard.bots.running.worker import Worker
from halfboard.game.events import Seat
from halfboard.game.state import Game
from halfboard.rules.rulesets import RulesName
from halfboard.rules.types import COLORS, Color, opponent

PATIENCE_SECONDS = 10


class Fixture(NamedTuple):
    number: int
    color: Color
    """The first bot's."""
    start_fen: str = chess.STARTING_FEN


class Played(NamedTuple):
    fixture: Fixture
    game: Game
    failure: str | None
    """What went wrong with the loser's bot, if that is how it lost."""


def alternating(games: int, start_fen: str = chess.STARTING_FEN) -> Iterator[Fixture]:
    return (Fixture(index + 1, COLORS[index % 2], start_fen) for index in range(games))


@dataclass(frozen=True)
class Match:
    """A game depends on the seed and its fixture alone, not on how the work is shared out."""

    first: str
    second: str
    seed: int
    patience: float = PATIENCE_SECONDS
    rules: RulesName = "table"

    async def play(
        self, fixtures: Iterable[Fixture], tables: int, report: Callable[[Played], None]
    ) -> None:
        """Report each game as it ends. Raises `OperatorError` if a bot cannot be loaded."""
        waiting = iter(fixtures)
        try:
            async with asyncio.TaskGroup() as group:
                for _ in range(tables):
                    group.create_task(self._keep_table(waiting, report))
        except ExceptionGroup as failed:
            raise failed.exceptions[0] from None

    async def _keep_table(
        self, waiting: Iterator[Fixture], report: Callable[[Played], None]
    ) -> None:
        async with Worker(self.patience) as first, Worker(self.patience) as second:
            await require_bot(first, self.first)
            await require_bot(second, self.second)
            for fixture in waiting:
                report(await self._play_one(fixture, first, second))

    async def _play_one(self, fixture: Fixture, first: Worker, second: Worker) -> Played:
        sides = {fixture.color: (first, self.first), opponent(fixture.color): (second, self.second)}
        players = {
            color: Resident(worker, name, f"{self.seed}/{fixture.number}/{color}")
            for color, (worker, name) in sides.items()
        }
        seats = {color: _seat(color, name) for color, (_, name) in sides.items()}
        referee = Referee(players, seats, fixture.start_fen, self.rules)
        game = await referee.play()
        for color, player in players.items():
            if not (referee.failure and color == game.to_move):
                await player.finish()
        return Played(fixture, game, referee.failure)


def _seat(color: Color, name: str) -> Seat:
    """As on a server, a house bot's failed tries are its own, and anyone else's are heard."""
    if name in BUILT_IN:
        return Seat(color, name, bot=name)
    return Seat(color, name, automated=True)
