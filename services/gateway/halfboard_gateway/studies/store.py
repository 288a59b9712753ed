"""Creating, listing and deleting studies."""

from collections.abc import AsyncIterator
from contextlib import suppress
from weakref import WeakValueDictionary

import msgspec
from cachetools import LRUCache
from msgspec.structs import replace

from halfboard.bus.connection import Bus, Conflict
from halfboard.game.ids import is_id, new_id
from halfboard.game.names import LookUpNames
from halfboard.protocol.studies import StudySummary
from halfboard.records.record import MAX_LABEL_LENGTH, to_datetime
from halfboard.stores import people
from halfboard.study.decide import Delete, Erase, Join, Leave
from halfboard.study.events import Created
from halfboard.study.state import NoSuchStudy, name_in
from halfboard_gateway.studies import index
from halfboard_gateway.studies.index import STUDY_INDEX, Marker
from halfboard_gateway.studies.kept_game import keeper_of
from halfboard_gateway.studies.view import exported_pgn, named_tags
from halfboard_gateway.studies.writer import STUDIES, Sent, StudyWriter

KEPT_IN_MEMORY = 32
"""Besides the studies that are open."""


class StudyStore:
    def __init__(self, bus: Bus, look_up: LookUpNames) -> None:
        self._bus = bus
        self._look_up = look_up
        self._writers: WeakValueDictionary[str, StudyWriter] = WeakValueDictionary()
        self._recent: LRUCache[str, StudyWriter] = LRUCache(KEPT_IN_MEMORY)

    def writer(self, study_id: str) -> StudyWriter:
        if not is_id(study_id):
            raise NoSuchStudy
        writer = self._writers.get(study_id) or StudyWriter(self._bus, study_id)
        self._writers[study_id] = self._recent[study_id] = writer
        return writer

    async def create(self, owner: str, created: Created) -> str:
        writer = self.writer(new_id())
        await writer.execute(Sent(owner, created))
        return writer.id

    async def join_shared(self, player: str, game: str, created: Created) -> str:
        """Return the study that the game's players share. The first to ask for it owns it."""
        while True:
            shared, revision = await STUDY_INDEX.get(self._bus, f"game.{game}")
            if shared and not await self._is_deleted(shared.study):
                writer = self.writer(shared.study)
                await writer.load()
                await writer.execute(Sent(player, replace(created, is_shared=True)))
                await writer.execute(Sent(player, Join()))
                return writer.id
            with suppress(Conflict):
                await STUDY_INDEX.put(self._bus, f"game.{game}", Marker(new_id()), after=revision)

    async def pgn(self, study_id: str) -> str:
        study = await self.writer(study_id).latest()
        return exported_pgn(study, await self._look_up(list(study.seats.values())))

    async def summaries(self, player: str) -> list[StudySummary]:
        """Return the player's studies, the last changed first. None has to be replayed."""
        ids = await index.studies_of(self._bus, player)
        found = [await self._summary(each, player) for each in ids]
        return sorted(filter(None, found), key=lambda summary: summary.updated_at, reverse=True)

    async def export(self, player: str) -> AsyncIterator[dict[str, object]]:
        for summary in await self.summaries(player):
            with suppress(NoSuchStudy):  # deleted meanwhile
                yield {**msgspec.to_builtins(summary), "pgn": await self.pgn(summary.id)}

    async def delete(self, study_id: str, by: str) -> None:
        writer = self.writer(study_id)
        members = (await writer.latest()).members
        await writer.execute(Sent(by, Delete()))
        await self._clear_away(study_id, members)

    async def delete_for_owner(self, study_id: str) -> str:
        """Delete the study, as a moderator may, and return whose it was."""
        owner = (await self.writer(study_id).latest()).owner
        await self.delete(study_id, owner)
        return owner

    async def leave(self, study_id: str, player: str) -> None:
        await self.writer(study_id).execute(Sent(player, Leave()))
        await index.remove(self._bus, player, study_id)

    async def erase(self, player: str) -> None:
        """Take the player out of their studies, and delete those left empty. Safe to repeat."""
        for study_id in await index.studies_of(self._bus, player):
            has_left = False
            with suppress(NoSuchStudy):
                has_left = await self.writer(study_id).execute(Sent(player, Erase()))
            if await self._is_deleted(study_id):
                await self._clear_away(study_id, [player])
            elif has_left:  # or else they may be about to enter, and the next call must find it
                await index.remove(self._bus, player, study_id)

    async def _is_deleted(self, study_id: str) -> bool:
        last = await STUDIES.last(self._bus, study_id)
        return last is not None and last.entry.is_deletion

    async def _clear_away(self, study_id: str, members: list[str]) -> None:
        first = await STUDIES.first(self._bus, study_id)
        created = first and first.entry.events[0]
        if isinstance(created, Created) and created.game and not created.seats:
            await people.record(self._bus, keeper_of(study_id), "delete")
        await STUDIES.remove(self._bus, study_id, keep=1)
        for member in members:
            await index.remove(self._bus, member, study_id)

    async def _summary(self, study_id: str, player: str) -> StudySummary | None:
        ends = await STUDIES.first(self._bus, study_id), await STUDIES.last(self._bus, study_id)
        if ends[0] is None or ends[1] is None:
            return None
        first, last = ends[0].entry, ends[1].entry
        created = first.events[0]
        if last.is_deletion or not isinstance(created, Created):
            # A deletion was cut short, or the player joined while it was under way.
            await self._clear_away(study_id, [player])
            return None
        names = await self._look_up(list(created.seats.values()))
        tags = named_tags(created.tags, created.seats, names)
        return StudySummary(
            study_id,
            name=_label(name_in(created.tags) if last.name is None else last.name),
            game=created.game,
            white=_label(tags.get("White", "")),
            black=_label(tags.get("Black", "")),
            event=_label(tags.get("Event", "")),
            own=(last.owner or first.by) == player,
            created_at=to_datetime(first.at),
            updated_at=to_datetime(last.at),
        )


def _label(tag: str) -> str | None:
    return tag[:MAX_LABEL_LENGTH] if tag.strip("? ") else None
