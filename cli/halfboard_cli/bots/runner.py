"""Running a bot on a server, game after game."""

import asyncio
import itertools
from contextlib import suppress
from typing import NamedTuple

import typer

from halfboard.bots.running.dedicated import DedicatedPlayer, require_bot
from halfboard.bots.running.player import BotFailed
from halfboard.bots.running.process import BotProcess
from halfboard.client import Client, Frame, Refusal, Seat
from halfboard.client.playing import play
from halfboard.rules.rulesets import RulesName
from halfboard.rules.types import DRAW, Mode, win_for

LEAVE_SECONDS = 2


class ChallengeOptions(NamedTuple):
    mode: Mode
    opponent: str | None
    """A house bot, or None for whoever comes."""
    clock: tuple[int, int] | None
    per_move: int | None
    rated: bool
    rules: RulesName


class BotRunner:
    def __init__(self, client: Client, bot: str, patience: float) -> None:
        self.has_failed = False
        self._client = client
        self._bot = bot
        self._process = BotProcess(patience)

    async def accept(self, game: str) -> None:
        async with self._process:
            await require_bot(self._process, self._bot)
            async with self._client:
                await self._client.join(game)
                await self._play(game)

    async def offer(self, options: ChallengeOptions, games: int | None) -> None:
        async with self._process:
            await require_bot(self._process, self._bot)
            async with self._client:
                for _ in itertools.islice(itertools.count(), games):
                    game = await self._client.create(
                        options.mode,
                        opponent=options.opponent or "human",
                        clock=options.clock,
                        per_move=options.per_move,
                        public=options.opponent is None,
                        rated=options.rated,
                        rules=options.rules,
                    )
                    await self._play(game)

    async def _play(self, game: str) -> None:
        link = f"{self._client.server}/g/{game}"
        async with self._client.sit(game) as seat:
            doing = "Waiting for an opponent" if seat.frame.status == "waiting" else "Playing"
            typer.echo(f"{doing} at {link}", err=True)
            player = DedicatedPlayer(self._process, self._bot, None)
            try:
                await play(seat, player)
                await player.finish()
            except BotFailed as failure:
                self.has_failed = True
                typer.echo(f"{self._bot} resigns: {failure}", err=True)
            except asyncio.CancelledError:
                await _leave_game(seat)
                raise
            typer.echo(f"{link} {_outcome(seat.frame)}")


async def _leave_game(seat: Seat) -> None:
    """Abort or resign, so that the opponent does not wait for a bot that has been stopped."""
    with suppress(Refusal, TimeoutError):
        async with asyncio.timeout(LEAVE_SECONDS):
            await seat.act("abort" if seat.frame.can_abort else "resign")


def _outcome(last: Frame) -> str:
    if last.result is None or last.you is None:
        return "aborted"
    verdict = {DRAW: "drawn", win_for(last.you): "won"}.get(last.result, "lost")
    return f"{verdict} ({last.reason})"
