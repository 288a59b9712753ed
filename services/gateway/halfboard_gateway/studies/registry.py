"""The studies that are open at this gateway, and keeping them in step with the other gateways."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from halfboard.bus import contracts
from halfboard.bus.connection import Bus
from halfboard.game.ids import new_id
from halfboard.game.names import LookUpNames
from halfboard.runtime.tasks import Tasks
from halfboard_gateway.studies.model.state import NoSuchStudy
from halfboard_gateway.studies.room import StudyRoom, Visitor
from halfboard_gateway.studies.store import StudyStore


class StudyRegistry:
    def __init__(self, bus: Bus, store: StudyStore, look_up: LookUpNames, tasks: Tasks) -> None:
        self._bus = bus
        self._store = store
        self._look_up = look_up
        self._tasks = tasks
        self._me = new_id()
        self._open: dict[str, StudyRoom] = {}

    @asynccontextmanager
    async def visiting(self, study_id: str, visitor: Visitor) -> AsyncIterator[StudyRoom]:
        """Raises `Refusal` if there is no such study, or no room in it."""
        room = self._open.get(study_id)
        if room is None:
            room = StudyRoom(self._store.writer(study_id), self._look_up, self._tasks)
            self._open[study_id], room.writer.on_entry = room, room.on_entry
        room.sockets += 1
        try:
            await room.enter(visitor)
            await room.show_people()
            await self.announce(room)
            yield room
        finally:
            room.leave(visitor)
            room.sockets -= 1
            if not room.sockets:
                del self._open[study_id]
                room.writer.on_entry = None
            self._tasks.spawn(room.show_people())
            self._tasks.spawn(self.announce(room))

    async def announce(self, room: StudyRoom) -> None:
        await contracts.STUDY_PRESENCE.publish(self._bus, room.presence(self._me))

    def on_presence(self, presence: contracts.StudyPresence) -> None:
        room = self._open.get(presence.study)
        if room and presence.gateway != self._me and room.on_presence(presence):
            self._tasks.spawn(self.announce(room))

    def on_changed(self, study_id: str) -> None:
        if room := self._open.get(study_id):
            self._tasks.spawn(_catch_up(room))

    def on_name_changed(self, player: str) -> None:
        for room in self._open.values():
            if room.shows_name_of(player):
                self._tasks.spawn(_show_names(room))

    async def recheck(self) -> None:
        """Make up for broadcasts that were lost, and tell the others who is still here."""
        for room in list(self._open.values()):
            if room.forget_silent_gateways():
                await room.show_people()
            await self.announce(room)
            await _catch_up(room)


async def _catch_up(room: StudyRoom) -> None:
    with suppress(NoSuchStudy):
        await room.writer.latest()


async def _show_names(room: StudyRoom) -> None:
    with suppress(NoSuchStudy):
        await room.refresh_seats()
        await room.show_people()
