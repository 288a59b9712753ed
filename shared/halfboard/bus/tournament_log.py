"""The tournaments' event log: one JetStream subject each. Its entries are the service's to read."""

from collections.abc import AsyncIterator
from contextlib import aclosing
from typing import NamedTuple, Self

from halfboard.bus.batches import read_batches
from halfboard.bus.connection import Bus

STREAM = "TOURNAMENTS"
MAX_FETCHED_SINGLY = 12

_PREFIX = "tournament."


class StoredEntry(NamedTuple):
    sequence: int
    data: bytes


class TournamentLog:
    def __init__(self, bus: Bus) -> None:
        self._bus = bus

    @classmethod
    async def open(cls, bus: Bus) -> Self:
        await bus.declare_stream(STREAM, f"{_PREFIX}>")
        return cls(bus)

    async def append(self, tournament: str, data: bytes, *, after: int | None) -> int:
        """Return the entry's sequence. Raises `Conflict` unless `after` is the last one's."""
        return await self._bus.store(_PREFIX + tournament, data, after=after)

    async def lengths(self) -> dict[str, int]:
        """Return how many entries each tournament has."""
        info = await self._bus.stream_info(STREAM, f"{_PREFIX}>")
        subjects = (info and info.state.subjects) or {}
        return {subject.removeprefix(_PREFIX): count for subject, count in subjects.items()}

    async def is_empty(self) -> bool:
        """A site that has never had a tournament need not run their service."""
        info = await self._bus.stream_info(STREAM)
        return not (info and info.state.messages)

    async def first(self, tournament: str) -> StoredEntry | None:
        message = await self._bus.get(STREAM, next_by_subj=_PREFIX + tournament, seq=1)
        return StoredEntry(message.seq, message.data) if message else None

    async def last(self, tournament: str) -> StoredEntry | None:
        message = await self._bus.last(STREAM, _PREFIX + tournament)
        return StoredEntry(message.seq, message.data) if message else None

    async def read(self, tournament: str, *, after: int) -> list[StoredEntry]:
        """Return the entries past a sequence, up to one that was the last during the call."""
        newest_first: list[StoredEntry] = []
        message = await self._bus.last(STREAM, _PREFIX + tournament)
        while message and message.seq > after and len(newest_first) < MAX_FETCHED_SINGLY:
            newest_first.append(StoredEntry(message.seq, message.data))
            if message.previous == after:
                return newest_first[::-1]
            message = (
                await self._bus.get(STREAM, seq=message.previous) if message.previous else None
            )
        if not newest_first:
            return []
        last = newest_first[0].sequence
        batches = read_batches(self._bus, STREAM, _PREFIX + tournament, first=after + 1, last=last)
        return [
            StoredEntry(each.metadata.sequence.stream, each.data)
            async for batch in batches
            for each in batch
        ]

    async def scan(self) -> AsyncIterator[tuple[str, bytes]]:
        """Yield every entry with its tournament's id, in stored order."""
        async with aclosing(read_batches(self._bus, STREAM, f"{_PREFIX}>")) as batches:
            async for batch in batches:
                for message in batch:
                    yield message.subject.removeprefix(_PREFIX), message.data
