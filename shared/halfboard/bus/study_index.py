"""Finding studies: those of a player, and the one that a game's players share.

It is written before the log, so after a crash it may name a study in vain, but never lacks one.
"""

from typing import NamedTuple, Self

import msgspec

from halfboard.bus.connection import Bus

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
        await self._store(f"studies.player.{player}.{study}", study, after=None)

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
