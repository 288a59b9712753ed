"""One tournament's copy in this replica, and appending to its log.

Any replica may write. Each append names the entry that it follows, so one of two at once fails, and
its command is decided again.
"""

import asyncio
from contextlib import suppress

import msgspec

from halfboard.bus.connection import Conflict
from halfboard.bus.tournament_log import TournamentLog
from halfboard.refusal import Refusal
from halfboard.runtime.errors import OperatorError
from halfboard.runtime.time import now_ms
from halfboard_tournament.model.commands import Command
from halfboard_tournament.model.decide import decide
from halfboard_tournament.model.events import LOG_FORMAT, Created, Entry, Event
from halfboard_tournament.model.evolve import apply
from halfboard_tournament.model.state import Tournament


class NoSuchTournament(Refusal):
    def __init__(self) -> None:
        super().__init__("not_found", "There is no such tournament. Check the link.")


class _Versioned(msgspec.Struct):
    format: int


def decode_entry(data: bytes) -> Entry:
    if msgspec.json.decode(data, type=_Versioned).format > LOG_FORMAT:
        raise OperatorError("A tournament's log is from a newer Halfboard. Upgrade first.")
    return msgspec.json.decode(data, type=Entry)


class TournamentWriter:
    def __init__(self, log: TournamentLog, tournament_id: str) -> None:
        self.id = tournament_id
        self._log = log
        self._tournament: Tournament | None = None
        self._sequence = 0
        self._lock = asyncio.Lock()

    @property
    def version(self) -> int:
        return self._tournament.version if self._tournament else 0

    async def create(self, created: Created) -> None:
        """Safe to repeat."""
        async with self._lock:
            if self._tournament is None:
                with suppress(Conflict):
                    await self._append([created])

    async def latest(self) -> Tournament:
        """Raises `NoSuchTournament`."""
        async with self._lock:
            return await self._caught_up()

    async def execute(self, command: Command) -> list[Event]:
        """Return the command's events once they are stored, or raise `Refusal`."""
        async with self._lock:
            while events := decide(await self._caught_up(), command, now_ms()):
                with suppress(Conflict):
                    await self._append(events)
                    break
            return events

    async def _append(self, events: list[Event]) -> None:
        entry = Entry(self.version + 1, now_ms(), tuple(events))
        data = msgspec.json.encode(entry)
        self._sequence = await self._log.append(self.id, data, after=self._sequence)
        self._tournament = apply(self._tournament, self.id, entry)

    async def _caught_up(self) -> Tournament:
        for sequence, data in await self._log.read(self.id, after=self._sequence):
            self._tournament = apply(self._tournament, self.id, decode_entry(data))
            self._sequence = sequence
        if self._tournament is None:
            raise NoSuchTournament
        return self._tournament
