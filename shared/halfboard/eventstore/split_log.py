"""A kind of log that is spread over several streams, each with a leader and syncs of its own."""

import asyncio
from collections import defaultdict
from collections.abc import AsyncIterator, Iterable, Sequence
from typing import Generic

from halfboard.bus.connection import Bus
from halfboard.eventstore.log import Entry, Log, Stored
from halfboard.game.ids import partition_of


class SplitLog(Generic[Entry]):
    """One id's entries are all in one part. Changing the number of parts needs a migration."""

    def __init__(self, name: str, parts: Sequence[Log[Entry]]) -> None:
        self.name = name
        self.parts = parts

    def part_for(self, log_id: str) -> Log[Entry]:
        return self.parts[partition_of(log_id) % len(self.parts)]

    async def is_empty(self, bus: Bus) -> bool:
        return all(await asyncio.gather(*(part.is_empty(bus) for part in self.parts)))

    async def load(self, bus: Bus, entries: Iterable[tuple[str, bytes]]) -> None:
        """As `Log.load`."""
        shares = defaultdict(list)
        for log_id, data in entries:
            shares[self.part_for(log_id)].append((log_id, data))
        await asyncio.gather(*(part.load(bus, share) for part, share in shares.items()))

    async def scan(self, bus: Bus) -> AsyncIterator[Stored[Entry]]:
        """Yield all entries as they stood at one moment. Only those of one id are in order."""
        ends = await asyncio.gather(*(part.end(bus) for part in self.parts))
        for part, end in zip(self.parts, ends, strict=True):
            async for stored in part.scan(bus, until=end):
                yield stored
