"""Running a bot on a server, with a process for each game in play."""

import asyncio
import signal
from collections.abc import AsyncGenerator, Callable, Coroutine
from contextlib import aclosing, suppress

import typer

from halfboard.bots.running.dedicated import DedicatedPlayer, require_bot
from halfboard.bots.running.player import BotFailed
from halfboard.bots.running.process import BotProcess
from halfboard.client import Client, Frame, Refusal
from halfboard.client.concurrent_games import play_each
from halfboard.client.playing import play
from halfboard.protocol.lobby import PublicGame
from halfboard.rules.types import DRAW, win_for
from halfboard_cli.bots.options import require_mode
from halfboard_cli.bots.terms import Terms

LEAVE_SECONDS = 2

Job = Callable[[], Coroutine[None, None, None]]


class BotRunner:
    """Each public method but `run` is a job for `run`."""

    def __init__(self, client: Client, bot: str, patience: float) -> None:
        self.has_failed = False
        self._client = client
        self._bot = bot
        self._patience = patience
        self._idle = [BotProcess(patience)]

    async def run(self, jobs: list[Job]) -> None:
        """Do the jobs side by side. SIGTERM cancels them, as Ctrl-C does."""
        work = asyncio.create_task(self._run(jobs))
        asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, work.cancel)
        try:
            await work
        except asyncio.CancelledError:
            if (caller := asyncio.current_task()) and caller.cancelling():
                raise

    async def _run(self, jobs: list[Job]) -> None:
        try:
            await require_bot(self._idle[0], self._bot)
            async with self._client, asyncio.TaskGroup() as group:
                for job in jobs:
                    group.create_task(job())
        except ExceptionGroup as failed:
            raise _first_error(failed) from None
        finally:
            for process in self._idle:
                await process.stop()

    async def join(self, game: str) -> None:
        await self._client.join(game)
        await self._play(game)

    async def offer(
        self, terms: Terms, opponent: str | None, at_once: int, limit: int | None
    ) -> None:
        """Play a house bot, or with None whoever comes to the lobby."""
        async with aclosing(self._offers(terms, opponent)) as games:
            await play_each(games, self._play, at_once=at_once, limit=limit)

    async def answer_challenges(self, terms: Terms, at_once: int, limit: int | None) -> None:
        def suits(challenge: PublicGame) -> bool:
            if objection := terms.objection_to(challenge):
                typer.echo(f"Declining {self._link(challenge.id)}: {objection}", err=True)
            return objection is None

        typer.echo("Waiting for challenges", err=True)
        async with aclosing(self._client.accepted_challenges(suits)) as games:
            await play_each(games, self._play, at_once=at_once, limit=limit)

    async def enter(self, tournament: str) -> None:
        details = await self._client.tournament(tournament)
        require_mode(self._bot, details.mode, option="--tournament")
        await self._client.join_tournament(tournament)
        typer.echo(f"Entered {details.name}", err=True)
        games = self._client.tournament_games(tournament)
        async with asyncio.TaskGroup() as group:
            try:
                # Withdraw before resigning, or the end of that game could bring a new pairing.
                await asyncio.wait([group.create_task(play_each(games, self._play))])
            except asyncio.CancelledError:
                await _before_leaving(self._client.withdraw(tournament))
                raise

    async def _offers(self, terms: Terms, opponent: str | None) -> AsyncGenerator[str, None]:
        while True:
            game = await self._client.create(
                opponent=opponent or "human", public=opponent is None, **terms._asdict()
            )
            yield game
            # One offer at a time, so that a bot cannot fill the lobby.
            async with self._client.sit(game) as seat:
                while seat.frame.status == "waiting":
                    await seat.next_frame()

    async def _play(self, game: str) -> None:
        async with self._client.sit(game) as seat:
            doing = "Waiting for an opponent" if seat.frame.status == "waiting" else "Playing"
            typer.echo(f"{doing} at {self._link(game)}", err=True)
            process = self._idle.pop() if self._idle else BotProcess(self._patience)
            player = DedicatedPlayer(process, self._bot, None)
            try:
                await play(seat, player)
                await player.finish()
            except BotFailed as failure:
                self.has_failed = True
                typer.echo(f"{self._bot} resigns: {failure}", err=True)
            except asyncio.CancelledError:
                await _before_leaving(seat.act("abort" if seat.frame.can_abort else "resign"))
                raise
            finally:
                self._idle.append(process)
            typer.echo(f"{self._link(game)} {_outcome(seat.frame)}")

    def _link(self, game: str) -> str:
        return f"{self._client.server}/g/{game}"


async def _before_leaving(request: Coroutine[None, None, object]) -> None:
    """Try briefly, so that nobody waits for a bot that has been stopped."""
    with suppress(Refusal, TimeoutError):
        async with asyncio.timeout(LEAVE_SECONDS):
            await request


def _first_error(error: Exception) -> Exception:
    return _first_error(error.exceptions[0]) if isinstance(error, ExceptionGroup) else error


def _outcome(last: Frame) -> str:
    if last.result is None or last.you is None:
        return "aborted"
    verdict = {DRAW: "drawn", win_for(last.you): "won"}.get(last.result, "lost")
    return f"{verdict} ({last.reason})"
