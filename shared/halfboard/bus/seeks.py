"""The latest quick-pairing game for each set of options, replaced by compare-and-set."""

from typing import NamedTuple, Self

import msgspec

from halfboard.bus.connection import Bus

STREAM = "SEEKS"
KEPT_SECONDS = 3600


class _Stored(msgspec.Struct):
    game: str
    at: int
    format: int = 1


class Seek(NamedTuple):
    game: str
    at: int
    sequence: int


class Seeks:
    def __init__(self, bus: Bus) -> None:
        self._bus = bus

    @classmethod
    async def open(cls, bus: Bus) -> Self:
        await bus.declare_stream(STREAM, "seek.>", max_msgs_per_subject=1, max_age=KEPT_SECONDS)
        return cls(bus)

    async def latest(self, kind: str) -> Seek | None:
        if message := await self._bus.last(STREAM, f"seek.{kind}"):
            stored = msgspec.json.decode(message.data, type=_Stored)
            return Seek(stored.game, stored.at, message.seq)
        return None

    async def replace(self, kind: str, game: str, at: int, *, after: Seek | None) -> None:
        """Raises `Conflict` if `after` is no longer the latest."""
        payload = msgspec.json.encode(_Stored(game, at))
        await self._bus.store(f"seek.{kind}", payload, after=after.sequence if after else 0)
