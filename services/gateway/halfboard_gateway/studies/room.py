"""The sockets that have one study open at this gateway, and the frames that they are sent."""

import asyncio
import time
from collections.abc import Callable
from dataclasses import dataclass

from halfboard.bus.contracts import LeadersPlace, StudyPresence
from halfboard.game.names import LookUpNames, Name
from halfboard.protocol.studies import EditFrame, PlaceFrame, StudyFrame
from halfboard.refusal import Refusal
from halfboard.runtime.tasks import Tasks
from halfboard.runtime.time import now_ms
from halfboard_gateway.rooms.room import encode
from halfboard_gateway.studies.model.events import Edited, Entry
from halfboard_gateway.studies.model.state import NoSuchStudy, Study
from halfboard_gateway.studies.view import people_view, pgn_of
from halfboard_gateway.studies.writer import StudyWriter

MAX_VISITORS = 100
"""With a token, and as many without."""
PAGES_A_MEMBER = 10
"""A member can open so many however full the room is."""
ANNOUNCE_SECONDS = 3
FORGET_SECONDS = 10
"""How long the visitors of a gateway that has gone silent are still shown."""


@dataclass(eq=False)
class Visitor:
    player: str | None
    send: Callable[[str], None]
    refuse: Callable[[Refusal], None]
    people_sent: str = ""


class StudyRoom:
    def __init__(self, writer: StudyWriter, look_up: LookUpNames, tasks: Tasks) -> None:
        self.writer = writer
        self.sockets = 0
        """Including those that are still joining."""
        self._look_up = look_up
        self._tasks = tasks
        self._visitors: list[Visitor] = []
        self._elsewhere: dict[str, tuple[StudyPresence, float]] = {}
        self._place: LeadersPlace | None = None
        self._seat_names: dict[str, Name] = {}
        self._showing = asyncio.Lock()

    async def enter(self, visitor: Visitor) -> None:
        """Send the tree, and from then on each edit. Raises `Refusal`."""
        await self.writer.latest()
        await self.refresh_seats()
        # Nothing is awaited from here on, so that no edit falls between the tree and the next.
        if not self._has_room_for(visitor.player):
            raise Refusal("study_full", f"At most {MAX_VISITORS} pages can have a study open.")
        visitor.send(self._tree_frame())
        self._visitors.append(visitor)
        if self._place and self._place.player == self._study.leader:
            visitor.send(encode(PlaceFrame(self._place.path)))

    def leave(self, visitor: Visitor) -> None:
        if visitor in self._visitors:
            self._visitors.remove(visitor)

    def presence(self, gateway: str) -> StudyPresence:
        players = [visitor.player for visitor in self._visitors if visitor.player]
        onlookers = len(self._visitors) - len(players)
        return StudyPresence(gateway, self.writer.id, players, onlookers, self._place)

    def go(self, visitor: Visitor, path: tuple[str, ...]) -> bool:
        """Note where the leader is. Return False for anyone else, whose place is their own."""
        if visitor.player != self._study.leader:
            return False
        # Later than the last, even if that was noted by a gateway whose clock is ahead.
        at = max(now_ms(), self._place.at + 1 if self._place else 0)
        self._show_place(LeadersPlace(self._study.leader, path, at))
        return True

    def on_presence(self, presence: StudyPresence) -> bool:
        """Return whether that gateway is new here, and so has yet to hear from this one."""
        before, _ = self._elsewhere.get(presence.gateway, (None, 0))
        self._elsewhere[presence.gateway] = presence, time.monotonic() + FORGET_SECONDS
        if presence.place and (self._place is None or presence.place.at > self._place.at):
            self._show_place(presence.place)
        if not before or (before.players, before.onlookers) != (
            presence.players,
            presence.onlookers,
        ):
            self._tasks.spawn(self.show_people())
        return before is None or not (before.players or before.onlookers)

    def on_entry(self, entry: Entry) -> None:
        if self.writer.study is None:
            for visitor in self._visitors:
                visitor.refuse(NoSuchStudy())
            return
        for event in entry.events:
            if isinstance(event, Edited):
                self._send_to_all(encode(EditFrame(event.edit)))
        if self._visitors and not isinstance(entry.events[0], Edited):
            self._tasks.spawn(self.show_people())

    def shows_name_of(self, player: str) -> bool:
        study = self.writer.study
        named = (*study.seats.values(), *study.members) if study else ()
        return player in named or player in self._everyone()[0]

    async def refresh_seats(self) -> None:
        """Send the tree again if the name of one of the game's players has changed."""
        names = dict(await self._look_up(list(self._study.seats.values())))
        if names != self._seat_names:
            self._seat_names = names
            if self._visitors:
                self._send_to_all(self._tree_frame())

    async def show_people(self) -> None:
        async with self._showing:
            (present, onlookers), study = self._everyone(), self.writer.study
            if study is None:
                return
            names = await self._look_up([*study.members, *present])
            for visitor in self._visitors:
                frame = encode(people_view(study, visitor.player, present, onlookers, names))
                if frame != visitor.people_sent:
                    visitor.people_sent = frame
                    visitor.send(frame)

    def forget_silent_gateways(self) -> bool:
        """Return whether there were any."""
        now, known = time.monotonic(), len(self._elsewhere)
        self._elsewhere = {key: it for key, it in self._elsewhere.items() if it[1] > now}
        return len(self._elsewhere) < known

    @property
    def _study(self) -> Study:
        if self.writer.study is None:
            raise NoSuchStudy
        return self.writer.study

    def _has_room_for(self, player: str | None) -> bool:
        here, study = [visitor.player for visitor in self._visitors], self._study
        if player is None:
            return here.count(None) < MAX_VISITORS
        is_member = player in (*study.members, *study.seats.values())
        is_full = len(here) - here.count(None) >= MAX_VISITORS
        return not is_full or (is_member and here.count(player) < PAGES_A_MEMBER)

    def _everyone(self) -> tuple[list[str], int]:
        """Return the players who are present at any gateway, and the number of onlookers."""
        parts = [self.presence(""), *(presence for presence, _ in self._elsewhere.values())]
        players = dict.fromkeys(player for part in parts for player in part.players)
        return list(players), sum(part.onlookers for part in parts)

    def _tree_frame(self) -> str:
        return encode(StudyFrame(self._study.game, pgn_of(self._study, self._seat_names)))

    def _show_place(self, place: LeadersPlace) -> None:
        self._place = place
        self._send_to_all(encode(PlaceFrame(place.path)))

    def _send_to_all(self, frame: str) -> None:
        for visitor in self._visitors:
            visitor.send(frame)
