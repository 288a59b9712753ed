"""The tournaments that this replica knows, with a director for each unfinished one."""

import asyncio
from typing import NamedTuple

from cachetools import LRUCache

from halfboard.bus.tournament_log import TournamentLog
from halfboard.game.ids import is_id
from halfboard.runtime.tasks import Tasks
from halfboard_tournament.director import Director
from halfboard_tournament.games import TournamentGames
from halfboard_tournament.model.commands import Cancel, Command, Withdraw
from halfboard_tournament.model.events import Created, Finished
from halfboard_tournament.model.evolve import apply
from halfboard_tournament.model.state import Tournament
from halfboard_tournament.writer import NoSuchTournament, TournamentWriter, decode_entry

CACHED_FINISHED = 50


class _Running(NamedTuple):
    writer: TournamentWriter
    director: Director


class Registry:
    def __init__(self, log: TournamentLog, games: TournamentGames, tasks: Tasks) -> None:
        self._log = log
        self._games = games
        self._tasks = tasks
        self._running: dict[str, _Running] = {}
        self._outlines: dict[str, Tournament] = {}
        """Finished tournaments, with only their terms and their end."""
        self._finished: LRUCache[str, TournamentWriter] = LRUCache(CACHED_FINISHED)

    async def discover(self) -> None:
        """Take on the tournaments that are in the log and not yet known here."""
        for tournament_id, length in (await self._log.lengths()).items():
            # An annulment may have given a finished tournament another winner.
            if (outline := self._outlines.get(tournament_id)) and outline.version < length:
                self._outlines[tournament_id] = await self._outline(tournament_id) or outline
            await self._discover(tournament_id)

    async def all(self) -> list[Tournament]:
        await self.discover()
        unfinished = await asyncio.gather(*(it.writer.latest() for it in self._running.values()))
        return list((self._outlines | {each.id: each for each in unfinished}).values())

    async def create(self, tournament_id: str, created: Created) -> None:
        await TournamentWriter(self._log, tournament_id).create(created)
        await self._discover(tournament_id)

    async def latest(self, tournament_id: str) -> Tournament:
        return await (await self._writer(tournament_id)).latest()

    async def execute(self, tournament_id: str, command: Command) -> None:
        events = await (await self._writer(tournament_id)).execute(command)
        if events and (running := self._running.get(tournament_id)):
            running.director.wake()

    async def remove(self, player: str) -> None:
        """Withdraw a deleted or banned player, and cancel what they have yet to start."""
        for tournament in await self.all():
            if tournament.is_in(player):
                await self.execute(tournament.id, Withdraw(player))
            if tournament.organiser == player and tournament.status == "waiting":
                await self.execute(tournament.id, Cancel(player, "organiser_removed"))

    async def _writer(self, tournament_id: str) -> TournamentWriter:
        if is_id(tournament_id):
            await self._discover(tournament_id)
        if running := self._running.get(tournament_id):
            return running.writer
        if tournament_id not in self._outlines:
            raise NoSuchTournament
        return self._finished.setdefault(tournament_id, TournamentWriter(self._log, tournament_id))

    async def _discover(self, tournament_id: str) -> None:
        if tournament_id in self._running or tournament_id in self._outlines:
            return
        outline = await self._outline(tournament_id)
        if outline and outline.finished:
            self._outlines[tournament_id] = outline
        elif outline and tournament_id not in self._running:
            writer = TournamentWriter(self._log, tournament_id)
            self._running[tournament_id] = _Running(
                writer, Director(writer, self._log, self._games)
            )
            self._tasks.spawn(self._direct(tournament_id))

    async def _outline(self, tournament_id: str) -> Tournament | None:
        first, last = await self._log.first(tournament_id), await self._log.last(tournament_id)
        if first is None or last is None:
            return None
        outline, end = apply(None, tournament_id, decode_entry(first.data)), decode_entry(last.data)
        outline.finished = next((it for it in end.events if isinstance(it, Finished)), None)
        outline.version = end.version
        return outline

    async def _direct(self, tournament_id: str) -> None:
        try:
            await self._running[tournament_id].director.run()
        finally:
            del self._running[tournament_id]
