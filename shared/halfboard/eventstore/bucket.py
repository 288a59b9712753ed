"""Small state: the latest value for each key.

It is laid out like a NATS key-value bucket. That API is not used, since it leaves a tombstone for
each deleted key, and lists keys through a replica that may be behind.
"""

from collections.abc import AsyncIterator
from typing import Any, Generic, TypeVar

import msgspec

from halfboard.bus.batches import read_batches
from halfboard.bus.connection import Bus
from halfboard.bus.streams import Stream

Value = TypeVar("Value")


class Bucket(Stream, Generic[Value]):
    """A key has parts with dots between. In a pattern, `*` stands for one and `>` for the rest."""

    def __init__(self, name: str, prefix: str, value: type[Value], **options: Any) -> None:
        super().__init__(name, prefix, max_msgs_per_subject=1, **options)
        self.decode = msgspec.json.Decoder(value).decode

    async def get(self, bus: Bus, key: str) -> tuple[Value | None, int]:
        """Return the value and its revision, which is 0 if there is none."""
        message = await bus.last(self.name, f"{self.prefix}.{key}")
        return (self.decode(message.data), message.seq) if message else (None, 0)

    async def put(self, bus: Bus, key: str, value: Value, *, after: int | None = None) -> None:
        """Raises `Conflict` if a revision is given and is no longer the key's."""
        await bus.store(f"{self.prefix}.{key}", msgspec.json.encode(value), after=after)

    async def delete(self, bus: Bus, pattern: str) -> None:
        await bus.purge(self.name, f"{self.prefix}.{pattern}")

    async def keys(self, bus: Bus, pattern: str) -> list[list[str]]:
        """Return the parts of each matching key."""
        subjects = await bus.subjects(self.name, f"{self.prefix}.{pattern}")
        return [subject.split(".")[1:] for subject in subjects]

    async def items(self, bus: Bus, pattern: str) -> AsyncIterator[tuple[list[str], Value]]:
        """Yield the parts of each matching key and its value, in the order of their writing."""
        async for batch in read_batches(bus, self.name, f"{self.prefix}.{pattern}"):
            for message in batch:
                yield message.subject.split(".")[1:], self.decode(message.data)
