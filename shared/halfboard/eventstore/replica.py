"""The rules of one kind of log, and a copy in memory of the state that one log leads to."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from halfboard.bus.connection import Bus
from halfboard.eventstore.log import Entry, Log, Stored
from halfboard.eventstore.split_log import SplitLog

ENTRIES_AT_A_TIME = 200
"""A long replay pauses this often, so that live games do not wait for it."""

State = TypeVar("State")
Command = TypeVar("Command")


@dataclass(frozen=True)
class Decider(Generic[State, Command, Entry]):
    """All that a feature tells the store. The state is None before a log's first entry."""

    log: Log[Entry] | SplitLog[Entry]
    decide: Callable[[str, State | None, Command, str | None, int], Entry | None]
    """From the log's id, its state, a command, its id and the time, to the entry that it causes.

    Returns None if the command changes nothing, or raises `Refusal`.
    """
    evolve: Callable[[State | None, Stored[Entry]], State | None]
    command_of: Callable[[Entry], str | None] = lambda _: None
    """The id of an entry's command, if commands with the same id are to take effect once."""
    number_of: Callable[[Entry], int] | None = None
    """An entry's number in its log, if it has one. That makes reading quicker."""
    after_loss: Command | None = None
    """What comes before any other command once the log has lost an entry. Else it just goes on."""


class Rewound(Exception):
    """The log has lost an entry that the replica had applied, so the replica is empty again."""


class Replica(Generic[State, Entry]):
    def __init__(self, bus: Bus, decider: Decider[State, Any, Entry], log_id: str) -> None:
        self.id = log_id
        self.state: State | None = None
        self.version = 0
        """How many entries the state includes."""
        self.sequence = 0
        self._bus = bus
        self._decider = decider
        self._log = decider.log.part_for(log_id)
        self._last_data = b""
        self._lost_data = b""

    @property
    def has_lost_entry(self) -> bool:
        """Whether an entry that this once applied is not in the log, as far as that is read.

        A deposed leader can make it seem so. An append that follows the last entry is the proof.
        """
        return bool(self._lost_data)

    async def unread(self, last: Stored[Entry] | None = None) -> list[Stored[Entry]]:
        """Return the entries that the state lacks, up to `last` or the end. Raises `Rewound`."""
        log, number_of = self._log, self._decider.number_of
        sequence, version, known = self.sequence, self.version, self._last_data
        last = last or await log.last(self._bus, self.id)
        if last is None or last.sequence <= sequence:
            if sequence and (last is None or last.data != known):
                self._rewind()
            return []
        count = number_of(last.entry) - version if number_of else None
        if count is not None and count <= 0:
            if sequence:
                self._rewind()
            return []
        unread = await log.read(self._bus, last, after=sequence, count=count)
        if sequence and unread[0].previous not in (None, sequence):
            self._rewind()
        return unread

    def apply(self, stored: Stored[Entry], state: State | None = None) -> None:
        """Include the next entry. `state` is what it leads to, if that is known already."""
        self.state = state or self._decider.evolve(self.state, stored)
        number_of = self._decider.number_of
        self.version = number_of(stored.entry) if number_of else self.version + 1
        self.sequence, self._last_data = stored.sequence, stored.data
        if stored.data == self._lost_data:
            self._lost_data = b""

    async def catch_up(self) -> bool:
        """Read on to the end of the log, and return whether that changed anything."""
        try:
            unread = await self.unread()
        except Rewound:
            await self.catch_up()
            return True
        for count, stored in enumerate(unread, 1):
            self.apply(stored)
            if count % ENTRIES_AT_A_TIME == 0:
                await asyncio.sleep(0)
        return bool(unread)

    def _rewind(self) -> None:
        self._lost_data = self._lost_data or self._last_data
        self.state, self.version, self.sequence, self._last_data = None, 0, 0, b""
        raise Rewound


async def replay(bus: Bus, decider: Decider[State, Any, Entry], log_id: str) -> State | None:
    replica = Replica(bus, decider, log_id)
    await replica.catch_up()
    return replica.state
