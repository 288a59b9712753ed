"""A bot's stay on a server, game after game."""

import asyncio
import itertools
from contextlib import suppress
from typing import NamedTuple

import typer

from halfboard.bots.running.player import BotFailed
from halfboard.bots.running.resident import Resident, require_bot
from halfboard.bots.running.worker import Worker
from halfboard.client import Client, Frame, Refusal, Seat
from halfboard.client.playing import play
from halfboard.rules.types import DRAW, Mode, win_for

FAREWELL_SECONDS = 2


class GameOptions(NamedTuple):
    mode: Mode
    opponent: str | None
    """A house bot, or None for whoever comes."""
    clock: tuple[int, int] | None
    rated: bool


class Visit:
    def __init__(self, client: Client, bot: str, patience: float) -> None:
        self.has_failed = False
        self._client = client
        self._bot = bot
        self._worker = Worker(patience)

    async def accept(self, game: str) -> None:
        async with self._worker:
            await require_bot(self._worker, self._bot)
            async with self._client:
                await self._client.join(game)
                await self._play(game)

    async def offer(self, terms: GameOptions, games: int | None) -> None:
        async with self._worker:
            await require_bot(self._worker, self._bot)
            async with self._client:
                for _ in itertools.islice(itertools.count(), games):
                    game = await self._client.create(
                        terms.mode,
                        opponent=terms.opponent or "human",
                        clock=terms.clock,
                        public=terms.opponent is None,
                        rated=terms.rated,
                    )
                    await self._play(game)

    async def _play(self, game: str) -> None:
        link = f"{self._client.server}/g/{game}"
        async with self._client.sit(game) as seat:
            doing = "Waiting for an opponent" if seat.frame.status == "waiting" else "Playing"
            typer.echo(f"{doing} at {link}", err=True)
            player = Resident(self._worker, self._bot, None)
            try:
                await play(seat, player)
                await player.finish()
            except BotFailed as failure:
                self.has_failed = True
                typer.echo(f"{self._bot} resigns: {failure}", err=True)
            except asyncio.CancelledError:
                await _take_leave(seat)
                raise
            typer.echo(f"{link} {_outcome(seat.frame)}")


async def _take_leave(seat: Seat) -> None:
    """Keep nobody waiting for a bot that has been stopped."""
    with suppress(Refusal, TimeoutError):
        async with asyncio.timeout(FAREWELL_SECONDS):
            await seat.act("abort" if seat.frame.can_abort else "resign")


def _outcome(last: Frame) -> str:
    if last.result is None or last.you is None:
        return "aborted"
    verdict = {DRAW: "drawn", win_for(last.you): "won"}.get(last.result, "lost")
    return f"{verdict} ({last.reason})"
