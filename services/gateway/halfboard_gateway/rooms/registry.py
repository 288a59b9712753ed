"""The open rooms. A room stays open while a socket or a request uses it."""

import asyncio
from collections.abc import AsyncIterator, Iterable, Iterator
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from itertools import islice

from cachetools import TTLCache

from halfboard.bus import contracts
from halfboard.bus.connection import Bus
from halfboard.bus.subscriptions import Unsubscribe
from halfboard.game.state import Game
from halfboard.refusal import NoSuchGame
from halfboard.rules.types import Color
from halfboard.runtime.tasks import Tasks
from halfboard_gateway.rooms.room import Room
from halfboard_gateway.rooms.sources import GameSources

SEATS_A_MESSAGE = 5000
HEAD_CHECKS_AT_A_TIME = 200
READS_AT_A_TIME = 20
KEPT_FROM_VERSION = 300
"""A live game with a longer log is kept after its room closes, to save replaying it."""
KEPT_ROOMS = 100
KEPT_SECONDS = 600


@dataclass(slots=True)
class _OpenRoom:
    room: Room
    users: int = 0
    checked_version: int = 0
    opening: asyncio.Lock = field(default_factory=asyncio.Lock)
    unfollow: Unsubscribe | None = None


class RoomRegistry:
    def __init__(self, bus: Bus, sources: GameSources, tasks: Tasks) -> None:
        self._bus = bus
        self._sources = sources
        self._recent: TTLCache[str, Room] = TTLCache(KEPT_ROOMS, KEPT_SECONDS)
        self._tasks = tasks
        self._open: dict[str, _OpenRoom] = {}
        self._unchecked: list[str] = []
        self._reconnections_checked = 0

    @asynccontextmanager
    async def open(self, game_id: str) -> AsyncIterator[Room]:
        """Keep the game's room open and up to date. Raises `NoSuchGame` or `Unavailable`."""
        if game_id not in self._open:
            room = self._recent.pop(game_id, None) or Room(game_id, self._sources, self._tasks)
            self._open[game_id] = _OpenRoom(room)
        opened = self._open[game_id]
        opened.users += 1
        try:
            # Subscribe before reading, so that no entry falls between the two.
            async with opened.opening:
                if opened.unfollow is None:
                    opened.unfollow = await self._sources.log.follow(
                        game_id, opened.room.on_message
                    )
            await opened.room.catch_up()
            if not opened.room.version:
                raise NoSuchGame
            yield opened.room
        finally:
            opened.users -= 1
            if not opened.users:
                del self._open[game_id]
                if opened.room.version > KEPT_FROM_VERSION and not opened.room.game.is_over:
                    self._recent[game_id] = opened.room
                if opened.unfollow is not None:
                    await opened.unfollow()

    async def game(self, game_id: str) -> Game:
        """Return the game as it stands, hidden facts included."""
        async with self.open(game_id) as room:
            return room.game

    async def games(self, ids: Iterable[str]) -> list[Game]:
        """Return those that exist: a marker is written before its game's first entry."""

        async def read(game_id: str) -> Game | None:
            with suppress(NoSuchGame):
                return await self.game(game_id)
            return None

        games: list[Game] = []
        rest = iter(ids)
        while some := list(islice(rest, READS_AT_A_TIME)):
            games += filter(None, await asyncio.gather(*map(read, some)))
        return games

    def public_games(self) -> Iterator[Game]:
        """Yield the public games of which a player is connected here."""
        for opened in self._open.values():
            room = opened.room
            if room.connected and room.game.public:
                yield room.game

    def on_name_changed(self, player: str) -> None:
        for opened in self._open.values():
            if opened.room.shows_name_of(player):
                self._tasks.spawn(opened.room.refresh_names())

    def count_sockets(self) -> int:
        rooms = (opened.room for opened in self._open.values())
        return sum(len(subscribers) for room in rooms for subscribers in room.subscribers.values())

    async def check_quiet_rooms(self) -> None:
        """Compare idle rooms with the log, since a dropped last entry leaves no gap to notice."""
        reconnections = self._bus.reconnections
        # Entries are mostly lost with the connection, so check all rooms after a reconnection.
        # Otherwise check a few each time.
        is_urgent = reconnections != self._reconnections_checked
        if is_urgent or not self._unchecked:
            self._unchecked = list(self._open)
        for _ in range(len(self._unchecked) if is_urgent else HEAD_CHECKS_AT_A_TIME):
            if self._unchecked and (opened := self._open.get(self._unchecked.pop())):
                if is_urgent or opened.room.version == opened.checked_version:
                    await opened.room.catch_up()
                opened.checked_version = opened.room.version
        self._reconnections_checked = reconnections

    async def report_present(self, game_id: str, color: Color) -> None:
        await contracts.PRESENCE.publish(self._bus, contracts.Presence([(game_id, color)]))

    async def report_all_present(self) -> None:
        seats = [
            (game_id, color)
            for game_id, opened in self._open.items()
            for color in opened.room.connected
        ]
        for start in range(0, len(seats), SEATS_A_MESSAGE):
            batch = contracts.Presence(seats[start : start + SEATS_A_MESSAGE])
            await contracts.PRESENCE.publish(self._bus, batch)
