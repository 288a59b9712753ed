"""A stream of event logs, one subject each. Their entries are for their owner to decode."""

from collections.abc import AsyncIterator
from contextlib import aclosing
from typing import ClassVar, NamedTuple, Self

from halfboard.bus.batches import read_batches
from halfboard.bus.connection import Bus

MAX_FETCHED_SINGLY = 12


class StoredEntry(NamedTuple):
    sequence: int
    data: bytes


class SubjectLog:
    stream: ClassVar[str]
    prefix: ClassVar[str]

    def __init__(self, bus: Bus) -> None:
        self._bus = bus

    @classmethod
    async def open(cls, bus: Bus) -> Self:
        await bus.declare_stream(cls.stream, f"{cls.prefix}>")
        return cls(bus)

    async def append(self, log_id: str, data: bytes, *, after: int | None) -> int:
        """Return the entry's sequence. Raises `Conflict` unless `after` is the last one's."""
        return await self._bus.store(self.prefix + log_id, data, after=after)

    async def lengths(self) -> dict[str, int]:
        """Return how many entries each log has."""
        subjects = await self._bus.subjects(self.stream, f"{self.prefix}>")
        return {subject.removeprefix(self.prefix): count for subject, count in subjects.items()}

    async def is_empty(self) -> bool:
        info = await self._bus.stream_info(self.stream)
        return not (info and info.state.messages)

    async def first(self, log_id: str) -> StoredEntry | None:
        message = await self._bus.get(self.stream, next_by_subj=self.prefix + log_id, seq=1)
        return StoredEntry(message.seq, message.data) if message else None

    async def last(self, log_id: str) -> StoredEntry | None:
        message = await self._bus.last(self.stream, self.prefix + log_id)
        return StoredEntry(message.seq, message.data) if message else None

    async def read(self, log_id: str, *, after: int) -> list[StoredEntry]:
        """Return the entries past a sequence, up to one that was the last during the call."""
        newest_first: list[StoredEntry] = []
        message = await self._bus.last(self.stream, self.prefix + log_id)
        while message and message.seq > after and len(newest_first) < MAX_FETCHED_SINGLY:
            newest_first.append(StoredEntry(message.seq, message.data))
            if message.previous == after:
                return newest_first[::-1]
            message = (
                await self._bus.get(self.stream, seq=message.previous) if message.previous else None
            )
        if not newest_first:
            return []
        last = newest_first[0].sequence
        batches = read_batches(
            self._bus, self.stream, self.prefix + log_id, first=after + 1, last=last
        )
        return [StoredEntry(each.seq, each.data) async for batch in batches for each in batch]

    async def scan(self) -> AsyncIterator[tuple[str, bytes]]:
        """Yield every entry with its log's id, in stored order, up to the last one at the start."""
        if not (last := await self._bus.last(self.stream, f"{self.prefix}>")):
            return
        batches = read_batches(self._bus, self.stream, f"{self.prefix}>", last=last.seq)
        async with aclosing(batches):
            async for batch in batches:
                for message in batch:
                    yield message.subject.removeprefix(self.prefix), message.data
