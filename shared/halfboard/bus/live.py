"""An index of the unfinished games, so that nobody has to search the log for them.

A marker is written before a seat is taken, and removed after the game is queued for the archive. So
after a crash the index may list a finished game, but never lacks an unfinished one.
"""

from contextlib import suppress
from typing import Self

from halfboard.bus.connection import Bus, Conflict
from halfboard.bus.log import address

STREAM = "LIVE"

_MARKER = b'{"format":1}'


class LiveGames:
    def __init__(self, bus: Bus) -> None:
        self._bus = bus

    @classmethod
    async def open(cls, bus: Bus) -> Self:
        await bus.declare_stream(STREAM, "live.>")
        return cls(bus)

    async def add(self, game_id: str, player: str) -> None:
        with suppress(Conflict):
            await self._bus.store(f"live.{address(game_id)}.{player}", _MARKER, after=0)

    async def remove(self, game_id: str) -> None:
        with self._bus.reachable():
            await self._bus.jetstream.purge_stream(STREAM, subject=f"live.{address(game_id)}.*")

    async def ids(self, player: str = "*", *, partition: int | None = None) -> set[str]:
        subjects = f"live.{'*' if partition is None else partition}.*.{player}"
        with self._bus.reachable():
            info = await self._bus.jetstream.stream_info(STREAM, subjects)
        return {subject.split(".")[2] for subject in info.state.subjects or ()}
