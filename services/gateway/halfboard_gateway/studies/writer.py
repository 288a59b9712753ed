"""One study's copy at this gateway, and appending to its log.

Any gateway may write. An append names the entry that it follows, so the log has one order, and a
command that loses a race is decided again.
"""

import asyncio
from collections.abc import Callable
from contextlib import suppress

import msgspec

from halfboard.bus import contracts
from halfboard.bus.connection import Bus, Conflict
from halfboard.bus.study_index import StudyIndex
from halfboard.bus.study_log import StudyLog
from halfboard.refusal import Refusal
from halfboard.runtime.time import now_ms
from halfboard_gateway.studies.model.decide import Command, decide
from halfboard_gateway.studies.model.events import (
    Created,
    Entry,
    Event,
    HandedOver,
    Joined,
    decode_entry,
)
from halfboard_gateway.studies.model.evolve import apply
from halfboard_gateway.studies.model.state import NoSuchStudy, Study

MAX_STUDIES_A_PLAYER = 100
ENTRIES_AT_A_TIME = 200


class StudyWriter:
    def __init__(self, bus: Bus, study_id: str) -> None:
        self.id = study_id
        self.study: Study | None = None
        self.on_entry: Callable[[Entry], None] | None = None
        """Called with each entry, as soon as `study` includes it."""
        self._bus = bus
        self._log = StudyLog(bus)
        self._index = StudyIndex(bus)
        self._sequence = 0
        self._lock = asyncio.Lock()

    async def create(self, owner: str, created: Created) -> None:
        """Do nothing if the log has begun already."""
        async with self._lock:
            if not self._sequence:
                with suppress(Conflict):
                    await self._append(owner, None, [created])

    async def latest(self) -> Study:
        """Raises `NoSuchStudy`."""
        async with self._lock:
            return await self._caught_up()

    async def execute(self, by: str, command: Command) -> None:
        """Return once the command's effect is stored, or raise `Refusal`."""
        async with self._lock:
            while events := decide(await self._caught_up(), by, command):
                with suppress(Conflict):
                    await self._append(by, command.id, events)
                    await contracts.STUDY_CHANGED.publish(self._bus, self.id)
                    return

    async def _append(self, by: str, command_id: str | None, events: list[Event]) -> None:
        first, owner = events[0], self.study.owner if self.study else by
        if isinstance(first, Created | Joined):
            await self._add_to_list_of(by)
        elif isinstance(first, HandedOver):
            owner = first.to
        entry = Entry(now_ms(), by, command_id, tuple(events), owner=owner)
        data = msgspec.json.encode(entry)
        self._apply(await self._log.append(self.id, data, after=self._sequence), entry, len(data))

    async def _add_to_list_of(self, player: str) -> None:
        if not await self._index.add_within(MAX_STUDIES_A_PLAYER, player, self.id):
            advice = f"You are in {MAX_STUDIES_A_PLAYER} studies. Delete or leave one first."
            raise Refusal("too_many_studies", advice)

    async def _caught_up(self) -> Study:
        stored = await self._log.read(self.id, after=self._sequence)
        for count, (sequence, data) in enumerate(stored, 1):
            self._apply(sequence, decode_entry(data), len(data))
            if count % ENTRIES_AT_A_TIME == 0:
                await asyncio.sleep(0)  # so that live games do not wait for a long replay
        if self.study is None:
            raise NoSuchStudy
        return self.study

    def _apply(self, sequence: int, entry: Entry, size: int) -> None:
        self.study = apply(self.study, self.id, entry, size)
        self._sequence = sequence
        if self.on_entry:
            self.on_entry(entry)
