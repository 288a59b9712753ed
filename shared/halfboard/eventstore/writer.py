"""Deciding commands, and appending their entries to one log.

Each append names the entry that it follows. So any number of writers may share a log: of two at
once one fails, reads on, and decides its command again.
"""

import asyncio
from typing import Generic

from halfboard.bus.connection import Bus, Conflict
from halfboard.eventstore.log import Entry, Stored
from halfboard.eventstore.replica import Command, Decider, Replica, State
from halfboard.refusal import Refusal, Unavailable
from halfboard.runtime.time import now_ms

MAX_FAILED_APPENDS = 5
"""Not counting those that another writer's entry came before."""
GIVE_UP_MS = 6000


class Writer(Replica[State, Entry], Generic[State, Command, Entry]):
    def __init__(self, bus: Bus, decider: Decider[State, Command, Entry], log_id: str) -> None:
        super().__init__(bus, decider, log_id)
        self._commands: set[str] = set()
        self._lock = asyncio.Lock()

    @property
    def is_busy(self) -> bool:
        return self._lock.locked()

    async def load(self) -> None:
        async with self._lock:
            await self.catch_up()

    async def latest(self) -> State:
        """Raises the log's `not_found` if there is no state."""
        await self.load()
        if self.state is None:
            raise self._log.not_found()
        return self.state

    async def execute(
        self,
        command: Command,
        command_id: str | None = None,
        now: int | None = None,
        expires_at: int | None = None,
    ) -> bool:
        """Store the command's entry. Return whether it made a new one, or raise `Refusal`."""
        async with self._lock:
            failures, expires_at = 0, expires_at or now_ms() + GIVE_UP_MS
            while entry := await self._decide(command, command_id, now):
                if failures == MAX_FAILED_APPENDS or now_ms() > expires_at:
                    raise Unavailable
                await self.before_append(entry)
                try:
                    stored = await self._log.append(self._bus, self.id, entry, self.sequence)
                except (Conflict, Unavailable):
                    # An append that timed out may have been stored: the command's id will tell.
                    failures += not await self.catch_up()
                else:
                    self.apply(stored)
                    await self.after_append(entry)
                    return True
            return False

    async def before_append(self, entry: Entry) -> None:
        """Override this to create what must exist once the entry does."""

    async def after_append(self, entry: Entry) -> None:
        """Override this to tell others. It does not run if the writer dies first."""

    def apply(self, stored: Stored[Entry], state: State | None = None) -> None:
        super().apply(stored, state)
        if (command_id := self._decider.command_of(stored.entry)) is not None:
            self._commands.add(command_id)

    async def _decide(
        self, command: Command, command_id: str | None, now: int | None
    ) -> Entry | None:
        """The state may be behind, so only an entry is final without reading the log."""
        while command_id not in self._commands:
            try:
                at = now_ms() if now is None else now
                if entry := self._entry_after_loss(at):
                    return entry
                if entry := self._decider.decide(self.id, self.state, command, command_id, at):
                    return entry
            except Refusal:
                if await self.catch_up():
                    continue
                raise
            if not await self.catch_up():
                break
        return None

    def _entry_after_loss(self, now: int) -> Entry | None:
        if self._lost_data and self.state and (command := self._decider.after_loss):
            return self._decider.decide(self.id, self.state, command, None, now)
        return None

    def _rewind(self) -> None:
        self._commands.clear()
        super()._rewind()
