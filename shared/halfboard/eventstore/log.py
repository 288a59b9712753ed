"""A stream of logs of one kind, each a subject, and the encoding of their entries."""

import asyncio
from collections.abc import AsyncIterator, Callable, Iterable, Sequence
from contextlib import aclosing
from typing import Generic, Protocol, Self, TypeVar

import msgspec
from nats.aio.msg import Msg
from nats.js.api import RePublish

from halfboard.bus.batches import read_batches
from halfboard.bus.connection import Bus, StreamMessage
from halfboard.bus.streams import Stream
from halfboard.bus.subscriptions import Unsubscribe
from halfboard.game.ids import is_id
from halfboard.refusal import Refusal, Unavailable
from halfboard.runtime.errors import OperatorError

MAX_FETCHED_SINGLY = 12
"""For more entries than this, setting up a batch costs less than a request for each."""
REMOVING = "trimming"
"""The lease for removing many logs. A backup holds it, so that none goes while it runs."""


class Formatted(Protocol):
    @property
    def format(self) -> int: ...


Entry = TypeVar("Entry", bound=Formatted)


class Stored(msgspec.Struct, Generic[Entry], frozen=True):
    id: str
    entry: Entry
    data: bytes
    sequence: int
    previous: int | None = None
    """The sequence of the same log's entry before this one, if that is known."""


class NewerData(OperatorError):
    def __init__(self) -> None:
        super().__init__("The event log was written by a newer Halfboard. Upgrade.")


class _Versioned(msgspec.Struct):
    format: int = 1


class Log(Stream, Generic[Entry]):
    def __init__(
        self,
        name: str,
        prefix: str,
        entry: type[Entry],
        entry_format: int,
        not_found: Callable[[], Refusal],
        address: Callable[[str], str] = str,
    ) -> None:
        """`not_found` is raised for what is no id. `address` gives an id's part of its subject."""
        # Subscribers hear a copy, since on the subject itself they would hear rejected appends too.
        republish = RePublish(src=f"{prefix}.>", dest=f"stored.{prefix}.>")
        super().__init__(name, prefix, description=f"format {entry_format}", republish=republish)
        self.format = entry_format
        self.not_found = not_found
        self._entries = msgspec.json.Decoder(entry)
        self._address = address
        self.parts: Sequence[Log[Entry]] = (self,)

    def part_for(self, log_id: str) -> Self:
        """With `parts`, this lets a `Log` stand wherever a `SplitLog` can."""
        return self

    def subject(self, log_id: str) -> str:
        if not is_id(log_id):
            raise self.not_found()
        return f"{self.prefix}.{self._address(log_id)}"

    def decode(self, data: bytes) -> Entry:
        """Raises `NewerData` for an entry of a later format, whatever else is in it."""
        try:
            entry = self._entries.decode(data)
        except msgspec.ValidationError:
            if msgspec.json.decode(data, type=_Versioned).format > self.format:
                raise NewerData from None
            raise
        if entry.format > self.format:
            raise NewerData
        return entry

    async def append(self, bus: Bus, log_id: str, entry: Entry, after: int | None) -> Stored[Entry]:
        """Raises `Conflict` unless `after` is None, or the sequence of the log's last entry."""
        data = msgspec.json.encode(entry)
        sequence = await bus.store(self.subject(log_id), data, after=after)
        return Stored(log_id, entry, data, sequence, after)

    async def load(self, bus: Bus, entries: Iterable[tuple[str, bytes]]) -> None:
        """Append encoded entries unchecked. They share a connection, so they stay in order."""
        await asyncio.gather(*(bus.store(self.subject(i), data, after=None) for i, data in entries))

    async def remove(self, bus: Bus, log_id: str, *, keep: int | None = None) -> None:
        """Remove the log's entries, except for the last `keep`."""
        await bus.purge(self.name, self.subject(log_id), keep=keep)

    async def first(self, bus: Bus, log_id: str) -> Stored[Entry] | None:
        return await self._get(bus, next_by_subj=self.subject(log_id), seq=1)

    async def last(self, bus: Bus, log_id: str) -> Stored[Entry] | None:
        return await self._get(bus, last_by_subj=self.subject(log_id))

    async def next_of_any(self, bus: Bus, *, after: int) -> Stored[Entry] | None:
        return await self._get(bus, next_by_subj=self.everything, seq=after + 1)

    async def ids(self, bus: Bus) -> list[str]:
        return list(map(_id_in, await bus.subjects(self.name, self.everything)))

    async def read(
        self, bus: Bus, last: Stored[Entry], *, after: int = 0, count: int | None = None
    ) -> list[Stored[Entry]]:
        """Return a log's entries past a sequence, up to `last`. Their `count` saves time."""
        found = [last]
        while (previous := found[-1].previous) != after and len(found) != count:
            is_far = max(len(found), count or 0) > MAX_FETCHED_SINGLY
            earlier = None if is_far or not previous else await self._get(bus, seq=previous)
            if earlier is None or earlier.id != last.id:
                return await self._read_many(bus, last, after, count)
            found.append(earlier)
        return found[::-1]

    async def end(self, bus: Bus) -> int:
        """Return the sequence of the stream's last entry, or 0."""
        last = await bus.last(self.name, self.everything)
        return last.seq if last else 0

    async def scan(
        self, bus: Bus, *, after: int = 0, until: int | None = None
    ) -> AsyncIterator[Stored[Entry]]:
        """Yield every log's entries in stored order, up to a sequence or the `end` at the start."""
        end = await self.end(bus) if until is None else until
        if end <= after + MAX_FETCHED_SINGLY:
            while after < end:
                stored = await self.next_of_any(bus, after=after)
                if stored is None:  # the end has just been removed, or a deposed leader lacks it
                    if bus.is_replicated:
                        raise Unavailable
                    return
                if (after := stored.sequence) <= end:
                    yield stored
            return
        batches = read_batches(bus, self.name, self.everything, first=after + 1, last=end)
        async with aclosing(batches):
            async for batch in batches:
                for message in batch:
                    if message.seq <= end:
                        yield self._stored(message)

    async def confirm_leader(self, bus: Bus) -> None:
        """Raise `Unavailable` if reads might come from a deposed leader, which lacks the end.

        A purge has to be agreed by the replicas, even one that matches nothing.
        """
        await bus.purge(self.name, f"{self.prefix}.none")

    async def subscribe(
        self, bus: Bus, log_id: str | None, receive: Callable[[Stored[Entry]], None]
    ) -> Unsubscribe:
        """Pass on one log's new entries, or with None every log's. Some may be missed."""

        def deliver(message: Msg) -> None:
            headers, data = message.headers or {}, message.data
            sequence, previous = int(headers["Nats-Sequence"]), int(headers["Nats-Last-Sequence"])
            entry_id = log_id or _id_in(message.subject)
            receive(Stored(entry_id, self.decode(data), data, sequence, previous))

        subject = self.subject(log_id) if log_id is not None else self.everything
        return await bus.subscribe(f"stored.{subject}", deliver)

    async def _read_many(
        self, bus: Bus, last: Stored[Entry], after: int, count: int | None
    ) -> list[Stored[Entry]]:
        subject, end = self.subject(last.id), last.sequence
        batches = read_batches(bus, self.name, subject, first=after + 1, last=end)
        found = [self._stored(it) async for batch in batches for it in batch if it.seq <= end]
        if not found or found[-1].sequence != end:  # the log is being removed
            raise Unavailable
        return found[-count:] if count else found

    async def _get(self, bus: Bus, **which: int | str) -> Stored[Entry] | None:
        message = await bus.get(self.name, **which)
        return self._stored(message) if message else None

    def _stored(self, message: StreamMessage) -> Stored[Entry]:
        log_id, data = _id_in(message.subject), message.data
        return Stored(log_id, self.decode(data), data, message.seq, message.previous)


def _id_in(subject: str) -> str:
    return subject.rpartition(".")[2]
