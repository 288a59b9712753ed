"""The games that somebody is looking at through this gateway."""

import asyncio
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field

from halfboard.bus import contracts
from halfboard.bus.connection import Bus
from halfboard.bus.direct import Unsubscribe
from halfboard.bus.log import GameLog
from halfboard.game.state import Game
from halfboard.refusal import NoSuchGame
from halfboard.rules.terms import Color
from halfboard.runtime.tasks import Tasks
from halfboard_gateway.sockets.room import Room

SEATS_A_NOTICE = 5000
HEAD_CHECKS_AT_A_TIME = 200


@dataclass(slots=True)
class _Tenancy:
    room: Room
    visitors: int = 0
    checked_version: int = 0
    opening: asyncio.Lock = field(default_factory=asyncio.Lock)
    unfollow: Unsubscribe | None = None


class Rooms:
    def __init__(self, bus: Bus, log: GameLog, tasks: Tasks) -> None:
        self._bus = bus
        self._log = log
        self._tasks = tasks
        self._open: dict[str, _Tenancy] = {}
        self._unchecked: list[str] = []
        self._reconnections_checked = 0

    @asynccontextmanager
    async def visit(self, game_id: str) -> AsyncIterator[Room]:
        """Keep the game's room open and up to date. Raises `NoSuchGame` or `Unavailable`."""
        if game_id not in self._open:
            self._open[game_id] = _Tenancy(Room(game_id, self._log, self._tasks))
        tenancy = self._open[game_id]
        tenancy.visitors += 1
        try:
            # Subscribe before reading, so that no entry falls between the two.
            async with tenancy.opening:
                if tenancy.unfollow is None:
                    tenancy.unfollow = await self._log.follow(game_id, tenancy.room.hear)
            await tenancy.room.catch_up()
            if not tenancy.room.version:
                raise NoSuchGame
            yield tenancy.room
        finally:
            tenancy.visitors -= 1
            if not tenancy.visitors:
                del self._open[game_id]
                if tenancy.unfollow is not None:
                    await tenancy.unfollow()

    async def game(self, game_id: str) -> Game:
        """Return the game as it stands, hidden facts included."""
        async with self.visit(game_id) as room:
            return room.game

    def public_games(self) -> Iterator[Game]:
        """Yield the public games of which a player is connected here."""
        for tenancy in self._open.values():
            room = tenancy.room
            if any(room.members) and room.game.public:
                yield room.game

    def count_sockets(self) -> int:
        rooms = (tenancy.room for tenancy in self._open.values())
        return sum(len(members) for room in rooms for members in room.members.values())

    async def check_quiet_rooms(self) -> None:
        """No gap shows that a game's latest entry went missing. Only the log's head does."""
        reconnections = self._bus.reconnections
        # Entries are lost above all with the connection. Otherwise the rooms take turns.
        is_urgent = reconnections != self._reconnections_checked
        if is_urgent or not self._unchecked:
            self._unchecked = list(self._open)
        for _ in range(len(self._unchecked) if is_urgent else HEAD_CHECKS_AT_A_TIME):
            if self._unchecked and (tenancy := self._open.get(self._unchecked.pop())):
                if is_urgent or tenancy.room.version == tenancy.checked_version:
                    await tenancy.room.catch_up()
                tenancy.checked_version = tenancy.room.version
        self._reconnections_checked = reconnections

    async def report_present(self, game_id: str, color: Color) -> None:
        await contracts.PRESENCE.tell(self._bus, contracts.Present([(game_id, color)]))

    async def report_all_present(self) -> None:
        seats = [
            (game_id, color)
            for game_id, tenancy in self._open.items()
            for color in tenancy.room.members
            if color
        ]
        for start in range(0, len(seats), SEATS_A_NOTICE):
            batch = contracts.Present(seats[start : start + SEATS_A_NOTICE])
            await contracts.PRESENCE.tell(self._bus, batch)
