"""A study's room: its tree, its edits, who is present at any gateway, and where the leader is."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from halfboard.bus import contracts
from halfboard.bus.contracts import LeadersPlace, StudyPresence
from halfboard.bus.subscriptions import Unsubscribe
from halfboard.eventstore.log import Stored
from halfboard.game.ids import new_id
from halfboard.game.names import Name
from halfboard.protocol.studies import (
    EditFrame,
    PeopleFrame,
    PlaceFrame,
    RestoreVariation,
    StudyFrame,
)
from halfboard.refusal import Refusal, Unavailable
from halfboard.runtime.time import now_ms
from halfboard.stores.feature import Backend
from halfboard.study.events import Edited, Entry
from halfboard.study.state import NoSuchStudy, Study
from halfboard_gateway.core.rooms import Room, Rooms, Visitor, encode
from halfboard_gateway.studies.store import StudyStore
from halfboard_gateway.studies.view import people_view, pgn_of
from halfboard_gateway.studies.writer import STUDIES, StudyWriter

MAX_VISITORS = 100
"""With a token, and as many without."""
PAGES_A_MEMBER = 10
"""A member can open so many however full the room is."""
FORGET_SECONDS = 10
"""How long the visitors of a gateway that has gone silent are still shown."""


class StudyRoom(Room[str | None, Visitor]):
    def __init__(self, backend: Backend, writer: StudyWriter, gateway: str) -> None:
        super().__init__(backend)
        self.writer = writer
        self._gateway = gateway
        self._elsewhere: dict[str, tuple[StudyPresence, float]] = {}
        self._place: LeadersPlace | None = None
        self._seat_names: dict[str, Name] = {}
        self._people_shown: dict[str | None, PeopleFrame] = {}
        writer.on_entry = self._on_entry

    async def subscribe(self) -> Unsubscribe:
        def on_stored(stored: Stored[Entry]) -> None:
            if stored.sequence != self.writer.sequence:
                self.on_changed()

        return await STUDIES.subscribe(self._backend.bus, self.writer.id, on_stored)

    async def read(self) -> None:
        await self.writer.load()
        if (study := self.writer.state) is None:
            return
        present, onlookers = self._present()
        names = await self._backend.names([*study.seats.values(), *study.members, *present])
        seat_names = {it: names[it] for it in study.seats.values() if it in names}
        if seat_names != self._seat_names:
            self._seat_names = seat_names
            if self.visitors:
                self._show_all(self._tree())
        before, self._people_shown = (
            self._people_shown,
            {it: people_view(study, it, present, onlookers, names) for it in self.visitors},
        )
        self.show(lambda it: None if (now := self._people_shown[it]) == before.get(it) else now)

    def concerns(self, player: str) -> bool:
        study = self.writer.state
        named = (*study.seats.values(), *study.members) if study else ()
        return player in named or player in self._present()[0]

    async def recheck(self) -> None:
        now = time.monotonic()
        self._elsewhere = {key: it for key, it in self._elsewhere.items() if it[1] > now}
        await self.announce()
        await self.catch_up()

    @contextmanager
    def visited_by(self, visitor: Visitor) -> Iterator[None]:
        """Send the tree, and from then on each edit. Raises `Refusal`."""
        if not self._has_room_for(visitor.player):
            raise Refusal("study_full", f"At most {MAX_VISITORS} pages can have a study open.")
        self.enter(visitor.player, visitor, self._tree())
        self._people_shown.pop(visitor.player, None)
        if self._place and self._place.player == self._study.leader:
            visitor.send(encode(PlaceFrame(self._place.path)))
        try:
            yield
        finally:
            self.leave(visitor.player, visitor)
            self._backend.tasks.spawn(self.announce())
            self.on_changed()

    async def announce(self) -> None:
        await contracts.STUDY_PRESENCE.publish(self._backend.bus, self._presence())

    async def go(self, player: str | None, path: tuple[str, ...]) -> None:
        """Show where the leader is. Anyone else's place is their own."""
        if player == self._study.leader:
            # Later than the last, even if that was noted by a gateway whose clock is ahead.
            at = max(now_ms(), self._place.at + 1 if self._place else 0)
            self._show_place(LeadersPlace(self._study.leader, path, at))
            await self.announce()

    def on_presence(self, now: StudyPresence) -> None:
        before, _ = self._elsewhere.get(now.gateway, (None, 0))
        self._elsewhere[now.gateway] = now, time.monotonic() + FORGET_SECONDS
        if now.place and (self._place is None or now.place.at > self._place.at):
            self._show_place(now.place)
        if not before or (before.players, before.onlookers) != (now.players, now.onlookers):
            self.on_changed()
        if before is None or not (before.players or before.onlookers):  # it has yet to hear of us
            self._backend.tasks.spawn(self.announce())

    def _on_entry(self, stored: Stored[Entry]) -> None:
        if self.writer.state is None:
            self.send_away(NoSuchStudy())
        elif self.writer.version == 1:  # any visitor has seen a log that has since lost its tail
            self.send_away(Unavailable())
        for event in stored.entry.events:
            if isinstance(event, Edited) and isinstance(event.edit, RestoreVariation):
                self._show_all(self._tree())  # a page that came after the deletion lacks the line
            elif isinstance(event, Edited):
                self._show_all(EditFrame(event.edit))
            elif self.visitors:
                self.on_changed()

    @property
    def _study(self) -> Study:
        if self.writer.state is None:
            raise NoSuchStudy
        return self.writer.state

    def _has_room_for(self, player: str | None) -> bool:
        own, study = len(self.visitors.get(player, ())), self._study
        if player is None:
            return own < MAX_VISITORS
        is_member = player in (*study.members, *study.seats.values())
        is_full = len(self._presence().players) >= MAX_VISITORS
        return not is_full or (is_member and own < PAGES_A_MEMBER)

    def _presence(self) -> StudyPresence:
        players = [visitor.player for visitor in self.everyone() if visitor.player]
        onlookers = len(self.visitors.get(None, ()))
        return StudyPresence(self._gateway, self.writer.id, players, onlookers, self._place)

    def _present(self) -> tuple[list[str], int]:
        """Return the players who are present at any gateway, and the number of onlookers."""
        parts = [self._presence(), *(presence for presence, _ in self._elsewhere.values())]
        players = dict.fromkeys(player for part in parts for player in part.players)
        return list(players), sum(part.onlookers for part in parts)

    def _tree(self) -> StudyFrame:
        return StudyFrame(self._study.game, pgn_of(self._study, self._seat_names))

    def _show_place(self, place: LeadersPlace) -> None:
        self._place = place
        self._show_all(PlaceFrame(place.path))

    def _show_all(self, frame: EditFrame | PlaceFrame | StudyFrame) -> None:
        self.show(lambda _: frame)


class StudyRooms(Rooms[str, StudyRoom]):
    def __init__(self, backend: Backend, store: StudyStore) -> None:
        self._me = new_id()
        super().__init__(backend, lambda it: StudyRoom(backend, store.writer(it), self._me))

    def on_presence(self, presence: StudyPresence) -> None:
        if presence.gateway != self._me and (room := self.open_rooms.get(presence.study)):
            room.on_presence(presence)

    async def _close(self, room: StudyRoom) -> None:
        room.writer.on_entry = None
        await super()._close(room)
