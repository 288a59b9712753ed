"""Finding studies: those of a player, and the one that a game's players share.

It is written before the log, so after a crash it may name a study in vain, but never lacks one.
"""

import asyncio
from contextlib import suppress
from typing import NamedTuple, Self

import msgspec

from halfboard.bus.connection import Bus, Conflict

STREAM = "STUDY_INDEX"


class _Marker(msgspec.Struct):
    study: str
    format: int = 1


class SharedStudy(NamedTuple):
    id: str
    sequence: int


class StudyIndex:
    def __init__(self, bus: Bus) -> None:
        self._bus = bus

    @classmethod
    async def open(cls, bus: Bus) -> Self:
        await bus.declare_stream(STREAM, "studies.>", max_msgs_per_subject=1)
        return cls(bus)

    async def add(self, player: str, study: str) -> None:
        with suppress(Conflict):  # it is there already, and keeps its place in the order
            await self._store(f"studies.player.{player}.{study}", study, after=0)

    async def add_within(self, limit: int, player: str, study: str) -> bool:
        """Add the study and return True, unless the player has `limit` others.

        Requests that race all add theirs, and the stream's order then says which ones stay.
        """
        if len(await self.ids(player) - {study}) >= limit:
            return False
        await self.add(player, study)
        if len(ids := await self.ids(player)) <= limit:
            return True
        subjects = (f"studies.player.{player}.{each}" for each in ids)
        markers = await asyncio.gather(*(self._bus.last(STREAM, each) for each in subjects))
        oldest = sorted(filter(None, markers), key=lambda marker: marker.seq)[:limit]
        if any(marker.subject.endswith(f".{study}") for marker in oldest):
            return True
        await self.remove(player, study)
        return False

    async def remove(self, player: str, study: str) -> None:
        await self._bus.purge(STREAM, f"studies.player.{player}.{study}")

    async def ids(self, player: str) -> set[str]:
        subjects = await self._bus.subjects(STREAM, f"studies.player.{player}.*")
        return {subject.split(".")[3] for subject in subjects}

    async def shared(self, game: str) -> SharedStudy | None:
        message = await self._bus.last(STREAM, f"studies.game.{game}")
        if message is None:
            return None
        return SharedStudy(msgspec.json.decode(message.data, type=_Marker).study, message.seq)

    async def share(self, game: str, study: str, *, after: int | None) -> None:
        """Raises `Conflict` unless `after` is the sequence from `shared`, or 0 if it gave none."""
        await self._store(f"studies.game.{game}", study, after=after)

    async def _store(self, subject: str, study: str, *, after: int | None) -> None:
        await self._bus.store(subject, msgspec.json.encode(_Marker(study)), after=after)
