"""A room is this gateway's copy of one thing that sockets follow, such as a game or a chat."""

import asyncio
from collections.abc import AsyncIterator, Callable, Hashable, Iterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

import msgspec

from halfboard.bus.contracts import NAME_CHANGED
from halfboard.bus.subscriptions import Unsubscribe
from halfboard.stores.feature import Backend

RECHECK_SECONDS = 2
RECHECKS_AT_A_TIME = 200


def encode(frame: msgspec.Struct) -> str:
    return msgspec.json.encode(frame).decode()


@dataclass(eq=False, slots=True)
class Visitor:
    """One socket in a room."""

    player: str | None
    send: Callable[[str], None]
    close: Callable[[Exception], None]


Viewer = TypeVar("Viewer", bound=Hashable)
Socket = TypeVar("Socket", bound=Visitor)


class Room(Generic[Viewer, Socket]):
    """Visitors are grouped by what they may see, and each group is sent its own view."""

    def __init__(self, backend: Backend) -> None:
        self.visitors: dict[Viewer, set[Socket]] = {}
        self.users = 0
        self.is_stale = False
        self._backend = backend
        self._reading = asyncio.Lock()
        self._unsubscribe: Unsubscribe | None = None

    async def subscribe(self) -> Unsubscribe | None:
        """Override this to hear of changes. Some may be missed, which `recheck` makes up for."""
        return None

    async def read(self) -> None:
        """Override this to read what has changed, and `show` it. No two calls overlap."""

    def concerns(self, player: str) -> bool:
        """Override this to have the room read again when the player's name or standing changes."""
        return False

    async def pause(self) -> None:
        """Override this to let changes gather before they are read."""

    async def recheck(self) -> None:
        if self.is_stale:
            await self.catch_up()

    def show(self, view: Callable[[Viewer], msgspec.Struct | None]) -> None:
        """Send each viewer their frame, if they have one."""
        for viewer, visitors in self.visitors.items():
            if (frame := view(viewer)) is not None:
                self._deliver(viewer, visitors, frame)

    def enter(self, viewer: Viewer, visitor: Socket, first: msgspec.Struct | None) -> None:
        self.visitors.setdefault(viewer, set()).add(visitor)
        if first is not None:
            visitor.send(encode(first))

    def leave(self, viewer: Viewer, visitor: Socket) -> None:
        self.visitors[viewer].discard(visitor)
        if not self.visitors[viewer]:
            del self.visitors[viewer]

    def send_away(self, reason: Exception) -> None:
        for visitor in self.everyone():
            visitor.close(reason)

    def everyone(self) -> Iterator[Socket]:
        return (visitor for visitors in self.visitors.values() for visitor in visitors)

    def on_changed(self) -> None:
        """Read soon. Changes that come meanwhile share that reading."""
        if not self.is_stale:
            self.is_stale = True
            self._backend.tasks.spawn(self._catch_up_soon())

    async def catch_up(self) -> None:
        async with self._reading:
            self.is_stale = False
            try:
                await self.read()
            except BaseException:
                self.is_stale = True
                raise

    async def follow(self) -> None:
        async with self._reading:
            self._unsubscribe = self._unsubscribe or await self.subscribe()

    async def unfollow(self) -> None:
        unsubscribe, self._unsubscribe = self._unsubscribe, None
        if unsubscribe:
            await unsubscribe()

    async def _catch_up_soon(self) -> None:
        await self.pause()
        if self.is_stale:
            await self.catch_up()

    def _deliver(self, _: Viewer, visitors: set[Socket], frame: msgspec.Struct) -> None:
        text = encode(frame)
        for visitor in visitors:
            visitor.send(text)


Key = TypeVar("Key", bound=Hashable)
AnyRoom = TypeVar("AnyRoom", bound=Room[Any, Any])


class Rooms(Generic[Key, AnyRoom]):
    """The open rooms of one kind. A room stays open while a socket or a request uses it."""

    def __init__(self, backend: Backend, new_room: Callable[[Key], AnyRoom]) -> None:
        self.open_rooms: dict[Key, AnyRoom] = {}
        self._backend = backend
        self._new_room = new_room
        self._unchecked: list[Key] = []
        self._interruptions = 0

    async def start(self) -> None:
        self._backend.tasks.every(RECHECK_SECONDS, self._recheck)
        await NAME_CHANGED.subscribe(self._backend.bus, self.on_player_changed)

    @asynccontextmanager
    async def open(
        self, key: Key, *, is_followed: bool = True, is_read: bool = True
    ) -> AsyncIterator[AnyRoom]:
        """Yield the room. Reading brings it up to date, and following keeps it so."""
        room = self.open_rooms[key] = self.open_rooms.get(key) or self._new_room(key)
        room.users += 1
        try:
            if is_followed:  # before reading, so that no change falls between the two
                await room.follow()
            if is_read:
                await room.catch_up()
            yield room
        finally:
            room.users -= 1
            if not room.users:
                del self.open_rooms[key]
                await self._close(room)

    def on_player_changed(self, player: str) -> None:
        for room in self.open_rooms.values():
            if room.concerns(player):
                room.on_changed()

    async def _close(self, room: AnyRoom) -> None:
        await room.unfollow()

    async def _recheck(self) -> None:
        """Changes are mostly missed with the connection. Otherwise a few rooms are checked."""
        interruptions = self._backend.bus.interruptions
        was_cut_off, self._interruptions = interruptions != self._interruptions, interruptions
        for room in self.open_rooms.values() if was_cut_off else ():
            room.is_stale = True
        stale = [key for key, room in self.open_rooms.items() if room.is_stale]
        self._unchecked = self._unchecked or list(self.open_rooms)
        some = self._unchecked[-RECHECKS_AT_A_TIME:]
        del self._unchecked[-RECHECKS_AT_A_TIME:]
        for key in dict.fromkeys([*stale, *some]):
            if key in self.open_rooms:
                await self.open_rooms[key].recheck()
