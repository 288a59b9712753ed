"""Creating, listing and deleting studies."""

from collections.abc import AsyncIterator
from contextlib import suppress
from typing import Self
from weakref import WeakValueDictionary

import msgspec
from cachetools import LRUCache
from msgspec.structs import replace

from halfboard.bus.connection import Bus, Conflict
from halfboard.bus.queue import WorkQueue
from halfboard.bus.study_index import StudyIndex
from halfboard.bus.study_log import StudyLog
from halfboard.game.ids import is_id, new_id
from halfboard.game.names import LookUpNames
from halfboard.protocol.studies import StudySummary
from halfboard.records.record import MAX_LABEL_LENGTH, to_datetime
from halfboard_gateway.studies.kept_game import keeper_of
from halfboard_gateway.studies.model.decide import Delete, Erase, Join, Leave
from halfboard_gateway.studies.model.events import Created, decode_entry
from halfboard_gateway.studies.model.state import NoSuchStudy
from halfboard_gateway.studies.view import exported_pgn, named_tags
from halfboard_gateway.studies.writer import StudyWriter

KEPT_IN_MEMORY = 32
"""Besides the studies that are open."""


class StudyStore:
    def __init__(self, bus: Bus, look_up: LookUpNames, erasures: WorkQueue) -> None:
        self._bus = bus
        self._erasures = erasures
        self._log = StudyLog(bus)
        self._index = StudyIndex(bus)
        self._look_up = look_up
        self._writers: WeakValueDictionary[str, StudyWriter] = WeakValueDictionary()
        self._recent: LRUCache[str, StudyWriter] = LRUCache(KEPT_IN_MEMORY)

    @classmethod
    async def open(cls, bus: Bus, look_up: LookUpNames) -> Self:
        await StudyLog.open(bus)
        await StudyIndex.open(bus)
        return cls(bus, look_up, await WorkQueue.open(bus, "erasures"))

    def writer(self, study_id: str) -> StudyWriter:
        if not is_id(study_id):
            raise NoSuchStudy
        writer = self._writers.get(study_id) or StudyWriter(self._bus, study_id)
        self._writers[study_id] = self._recent[study_id] = writer
        return writer

    async def create(self, owner: str, created: Created) -> str:
        writer = self.writer(new_id())
        await writer.create(owner, created)
        return writer.id

    async def join_shared(self, player: str, game: str, created: Created) -> str:
        """Return the study that the game's players share. The first to ask for it owns it."""
        while True:
            shared = await self._index.shared(game)
            if shared and not await self._is_deleted(shared.id):
                writer = self.writer(shared.id)
                await writer.create(player, replace(created, is_shared=True))
                await writer.execute(player, Join())
                return writer.id
            with suppress(Conflict):
                await self._index.share(game, new_id(), after=shared.sequence if shared else 0)

    async def pgn(self, study_id: str) -> str:
        study = await self.writer(study_id).latest()
        return exported_pgn(study, await self._look_up(list(study.seats.values())))

    async def summaries(self, player: str) -> list[StudySummary]:
        """Return the player's studies, the last changed first. None has to be replayed."""
        found = [await self._summary(each, player) for each in await self._index.ids(player)]
        return sorted(filter(None, found), key=lambda summary: summary.updated_at, reverse=True)

    async def export(self, player: str) -> AsyncIterator[dict[str, object]]:
        for summary in await self.summaries(player):
            with suppress(NoSuchStudy):  # deleted meanwhile
                yield {**msgspec.to_builtins(summary), "pgn": await self.pgn(summary.id)}

    async def delete(self, study_id: str, by: str) -> None:
        writer = self.writer(study_id)
        members = (await writer.latest()).members
        await writer.execute(by, Delete())
        await self._clear_away(study_id, members)

    async def delete_for_owner(self, study_id: str) -> str:
        """Delete the study, as a moderator may, and return whose it was."""
        owner = (await self.writer(study_id).latest()).owner
        await self.delete(study_id, owner)
        return owner

    async def leave(self, study_id: str, player: str) -> None:
        await self.writer(study_id).execute(player, Leave())
        await self._index.remove(player, study_id)

    async def erase(self, player: str) -> None:
        """Take the player out of their studies, and delete those left empty. Safe to repeat."""
        for study_id in await self._index.ids(player):
            with suppress(NoSuchStudy):
                await self.writer(study_id).execute(player, Erase())
            if await self._is_deleted(study_id):
                await self._clear_away(study_id, [])
            await self._index.remove(player, study_id)

    async def _is_deleted(self, study_id: str) -> bool:
        last = await self._log.last(study_id)
        return last is not None and decode_entry(last.data).is_deletion

    async def _clear_away(self, study_id: str, members: list[str]) -> None:
        first = await self._log.first(study_id)
        created = first and decode_entry(first.data).events[0]
        if isinstance(created, Created) and created.game and not created.seats:
            await self._erasures.put(keeper_of(study_id))
        await self._log.keep_only_last(study_id)
        for member in members:
            await self._index.remove(member, study_id)

    async def _summary(self, study_id: str, player: str) -> StudySummary | None:
        ends = await self._log.first(study_id), await self._log.last(study_id)
        if ends[0] is None or ends[1] is None:
            return None
        first, last = decode_entry(ends[0].data), decode_entry(ends[1].data)
        created = first.events[0]
        if last.is_deletion or not isinstance(created, Created):
            # A deletion was cut short, or the player joined while it was under way.
            await self._clear_away(study_id, [player])
            return None
        names = await self._look_up(list(created.seats.values()))
        tags = named_tags(created.tags, created.seats, names)
        return StudySummary(
            study_id,
            created.game,
            white=_label(tags.get("White", "")),
            black=_label(tags.get("Black", "")),
            event=_label(tags.get("Event", "")),
            own=(last.owner or first.by) == player,
            created_at=to_datetime(first.at),
            updated_at=to_datetime(last.at),
        )


def _label(tag: str) -> str | None:
    return tag[:MAX_LABEL_LENGTH] if tag.strip("? ") else None
