"""The last moment at which games could be played. After a crash it dates the outage."""

from typing import Self

import msgspec
from nats.js.errors import NotFoundError

from halfboard.bus.connection import Bus

STREAM = "PULSE"

_SUBJECT = "pulse.game"


class _Beat(msgspec.Struct):
    at: int
    format: int = 1


class Pulse:
    def __init__(self, bus: Bus) -> None:
        self._bus = bus

    @classmethod
    async def open(cls, bus: Bus) -> Self:
        with bus.reachable():
            await bus.jetstream.add_stream(
                name=STREAM, subjects=["pulse.>"], max_msgs_per_subject=1
            )
        return cls(bus)

    async def beat(self, at: int) -> None:
        with self._bus.reachable():
            await self._bus.jetstream.publish(_SUBJECT, msgspec.json.encode(_Beat(at)))

    async def last(self) -> int | None:
        with self._bus.reachable():
            try:
                message = await self._bus.jetstream.get_last_msg(STREAM, _SUBJECT)
            except NotFoundError:
                return None
        return msgspec.json.decode(message.data or b"", type=_Beat).at
