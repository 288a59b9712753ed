"""The periods in which a partition's games could not be played.

They are stored so that a worker can serve at once after a restart, and give each game its time
back when it next loads it, which for an idle game may be days later.
"""

from typing import NamedTuple, Self

import msgspec

from halfboard.bus.connection import Bus

STREAM = "OUTAGES"
KEPT_MS = 60 * 24 * 60 * 60 * 1000
"""Longer than any game can be idle."""
MAX_KEPT = 1000


class Outage(NamedTuple):
    since: int
    until: int


class _Stored(msgspec.Struct):
    outages: list[Outage]
    format: int = 1


class Outages:
    def __init__(self, bus: Bus) -> None:
        self._bus = bus

    @classmethod
    async def open(cls, bus: Bus) -> Self:
        await bus.declare_stream(STREAM, "outage.>", max_msgs_per_subject=1)
        return cls(bus)

    async def read(self, partition: int) -> list[Outage]:
        """Return them oldest first."""
        message = await self._bus.last(STREAM, f"outage.{partition}")
        return msgspec.json.decode(message.data, type=_Stored).outages if message else []

    async def add(self, partition: int, outage: Outage) -> list[Outage]:
        """Return the partition's outages with this one. Only its holder may call this."""
        recent = [
            each for each in await self.read(partition) if each.until > outage.since - KEPT_MS
        ]
        stored = _Stored([*recent, outage][-MAX_KEPT:])
        await self._bus.store(f"outage.{partition}", msgspec.json.encode(stored), after=None)
        return stored.outages
