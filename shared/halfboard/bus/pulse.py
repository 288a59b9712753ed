"""The game workers' heartbeat. Heard live it is a lease; stored, it dates an outage."""

from collections.abc import Callable
from typing import Self

import msgspec

from halfboard.bus.connection import Bus
from halfboard.bus.direct import Delivery
from halfboard.game.ids import PARTITIONS

STREAM = "PULSE"

_SUBJECT = "pulse.game"


class Beat(msgspec.Struct, frozen=True):
    at: int
    worker: str = ""
    held: frozenset[int] = frozenset()
    served: tuple[int, ...] = ()
    """For each partition, the last moment at which any worker is known to have held it."""
    is_last: bool = False
    format: int = 1

    @property
    def served_until(self) -> tuple[int, ...]:
        return self.served or (self.at,) * PARTITIONS


class Pulse:
    def __init__(self, bus: Bus) -> None:
        self._bus = bus

    @classmethod
    async def open(cls, bus: Bus) -> Self:
        await bus.declare_stream(STREAM, "pulse.>", max_msgs_per_subject=1)
        return cls(bus)

    async def send(self, beat: Beat) -> None:
        """Return once it is stored, which shows that moves can be."""
        with self._bus.reachable():
            await self._bus.jetstream.publish(_SUBJECT, msgspec.json.encode(beat), timeout=1.5)

    async def listen(self, hear: Callable[[Beat], None]) -> None:
        def receive(message: Delivery) -> None:
            hear(msgspec.json.decode(message.data, type=Beat))

        await self._bus.subscribe(_SUBJECT, receive)

    async def last(self) -> Beat | None:
        message = await self._bus.last(STREAM, _SUBJECT)
        return msgspec.json.decode(message.data, type=Beat) if message else None
