"""Deciding a game's commands and appending the results to its log."""

import asyncio
from collections.abc import Awaitable, Callable

from halfboard.bus.connection import Conflict
from halfboard.bus.log import GameLog
from halfboard.game.commands import Command
from halfboard.game.decide import decide
from halfboard.game.events import Entry
from halfboard.game.evolve import apply
from halfboard.game.state import Game
from halfboard.refusal import Refusal, Unavailable
from halfboard.runtime.time import now_ms
from halfboard_game.reporting import report

MAX_APPENDS = 5

Prepare = Callable[[Game | None, Entry], Awaitable[None]]
Notify = Callable[[Entry, Game], Awaitable[None]]


class GameWriter:
    """Caches one game. Appends are conditional, so a stale or duplicate writer does no harm."""

    def __init__(self, game_id: str, log: GameLog, prepare: Prepare, notify: Notify) -> None:
        """`prepare` runs before each append, to create what must exist once the entry does.

        `notify` runs after it, with the game that the entry led to.
        """
        self.id = game_id
        self.game: Game | None = None
        self._log = log
        self._prepare = prepare
        self._notify = notify
        self._sequence = 0
        self._commands: set[str] = set()
        self._lock = asyncio.Lock()

    @property
    def version(self) -> int:
        return self.game.version if self.game else 0

    @property
    def is_busy(self) -> bool:
        return self._lock.locked()

    async def load(self) -> None:
        async with self._lock:
            await self._catch_up()

    async def execute(
        self, command: Command, command_id: str | None, now: int, expires_at: int | None = None
    ) -> bool:
        """Store the command's events. Return whether that made a new entry, or raise `Refusal`."""
        async with self._lock:
            for _ in range(MAX_APPENDS):
                entry = await self._decide(command, command_id, now)
                if entry is None:
                    return False
                if expires_at is not None and now_ms() > expires_at:
                    break
                await self._prepare(self.game, entry)
                try:
                    sequence = await self._log.append(entry, after=self._sequence)
                except (Conflict, Unavailable):
                    # An append that timed out may have been stored: the command's id will tell.
                    await self._catch_up()
                else:
                    game = self._apply(entry, sequence)
                    report(entry)
                    await self._notify(entry, game)
                    return True
        raise Unavailable

    async def _decide(self, command: Command, command_id: str | None, now: int) -> Entry | None:
        """Return the entry to append, or None if the command changes nothing.

        The cached game may be behind, so a refusal or a None is only final after reading the log.
        """
        while command_id not in self._commands:
            try:
                events = decide(self.game, command, now)
            except Refusal:
                if await self._catch_up():
                    continue
                raise
            if events:
                return Entry(self.id, self.version + 1, command_id, now, tuple(events))
            if not await self._catch_up():
                break
        return None

    async def _catch_up(self) -> bool:
        """Read on to the head of the log, and return whether there was anything to read."""
        last = await self._log.last(self.id)
        if last is None or last.entry.version <= self.version:
            return False
        for entry in await self._log.read_up_to(
            last, after_version=self.version, after_sequence=self._sequence
        ):
            self._apply(entry, last.sequence if entry.version == last.entry.version else 0)
        return True

    def _apply(self, entry: Entry, sequence: int) -> Game:
        """`sequence` is 0 where it is not known, which is never so for the last entry."""
        self.game, self._sequence = apply(self.game, entry), sequence
        if entry.command is not None:
            self._commands.add(entry.command)
        self._log.announce(entry, sequence, self.game)
        return self.game
