"""Heartbeats of the game workers, by which they know of each other.

JetStream keeps the latest, so after a restart it tells when the outage began.
"""

from collections.abc import Callable
from typing import Self

import msgspec
from nats.aio.msg import Msg

from halfboard.bus.connection import Bus
from halfboard.game.ids import PARTITIONS

STREAM = "PULSE"

_SUBJECT = "pulse.game"


class Heartbeat(msgspec.Struct, frozen=True):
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


class Heartbeats:
    def __init__(self, bus: Bus) -> None:
        self._bus = bus

    @classmethod
    async def open(cls, bus: Bus) -> Self:
        await bus.declare_stream(STREAM, "pulse.>", max_msgs_per_subject=1)
        return cls(bus)

    async def send(self, heartbeat: Heartbeat) -> None:
        """Return once the heartbeat is stored, which proves that moves can be stored too."""
        with self._bus.reachable():
            await self._bus.jetstream.publish(_SUBJECT, msgspec.json.encode(heartbeat), timeout=1.5)

    async def subscribe(self, on_message: Callable[[Heartbeat], None]) -> None:
        def receive(message: Msg) -> None:
            on_message(msgspec.json.decode(message.data, type=Heartbeat))

        await self._bus.subscribe(_SUBJECT, receive)

    async def last(self) -> Heartbeat | None:
        message = await self._bus.last(STREAM, _SUBJECT)
        return msgspec.json.decode(message.data, type=Heartbeat) if message else None
