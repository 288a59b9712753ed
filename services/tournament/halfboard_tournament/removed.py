"""Who is banned or deleted, as of this moment. Nobody is paired without asking."""

import asyncio

from halfboard.bus.connection import Bus
from halfboard.stores.people import PEOPLE


class RemovedPlayers:
    def __init__(self, bus: Bus) -> None:
        self.banned: set[str] = set()
        self._deleted: set[str] = set()
        self._bus = bus
        self._sequence = 0
        self._reading = asyncio.Lock()

    def __contains__(self, player: object) -> bool:
        return player in self.banned or player in self._deleted

    async def catch_up(self) -> None:
        async with self._reading:
            async for stored in PEOPLE.scan(self._bus, after=self._sequence):
                (self.banned.add if stored.entry.is_banned else self.banned.discard)(stored.id)
                if stored.entry.is_deleted:
                    self._deleted.add(stored.id)
                self._sequence = stored.sequence
