"""The chat rooms that are open on this gateway, and sending each reader what has changed."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass, field

from halfboard.bus.connection import Bus
from halfboard.protocol.chat import ChatFrame, ChatMessage
from halfboard.refusal import Refusal
from halfboard.runtime.tasks import Tasks
from halfboard.views.chat import ChatRoom, chat_view
from halfboard_gateway.chat.chat import Chat
from halfboard_gateway.chat.store import RoomId

RECHECK_SECONDS = 2


@dataclass(eq=False)
class ChatReader:
    player: str | None
    send: Callable[[ChatFrame], None]
    refuse: Callable[[Refusal], None]
    _sent: dict[str, ChatMessage] | None = None

    def show(self, room: ChatRoom) -> None:
        """Send nothing if nothing has changed, or a withheld message would be noticed."""
        try:
            shown = {message.id: message for message in chat_view(room, self.player)}
        except Refusal as refusal:
            self.refuse(refusal)
            return
        if shown != self._sent:
            sent, self._sent = self._sent or {}, shown
            changed = [message for message in shown.values() if message != sent.get(message.id)]
            self.send(ChatFrame(changed, [each for each in sent if each not in shown]))


@dataclass
class _OpenRoom:
    readers: set[ChatReader] = field(default_factory=set)
    authors: set[str] = field(default_factory=set)
    is_stale: bool = True
    has_held: bool = False
    reading: asyncio.Lock = field(default_factory=asyncio.Lock)

    def concerns(self, player: str) -> bool:
        return player in self.authors or any(reader.player == player for reader in self.readers)


class ChatReaders:
    def __init__(self, chat: Chat, bus: Bus, tasks: Tasks) -> None:
        self._chat = chat
        self._bus = bus
        self._tasks = tasks
        self._open: dict[RoomId, _OpenRoom] = {}
        self._reconnections = 0

    @asynccontextmanager
    async def reading(self, room_id: RoomId, reader: ChatReader) -> AsyncIterator[None]:
        room = self._open.setdefault(room_id, _OpenRoom())
        room.readers.add(reader)
        room.is_stale = True
        try:
            await self._refresh(room_id, room)
            yield
        finally:
            room.readers.remove(reader)
            if not room.readers:
                del self._open[room_id]

    def on_changed(self, room_or_player: str) -> None:
        for room_id, room in self._open.items():
            if room_id.id == room_or_player or room.concerns(room_or_player):
                room.is_stale = True
                self._tasks.spawn(self._refresh(room_id, room))

    async def recheck(self) -> None:
        """Release held messages, and make up for failed reads and for broadcasts that were lost."""
        was_cut_off = self._reconnections != self._bus.reconnections
        self._reconnections = self._bus.reconnections
        for room in self._open.values():
            room.is_stale |= was_cut_off or room.has_held
        for room_id, room in list(self._open.items()):
            await self._refresh(room_id, room)

    async def _refresh(self, room_id: RoomId, room: _OpenRoom) -> None:
        async with room.reading:
            if not room.is_stale:
                return
            room.is_stale = False
            try:
                contents = await self._chat.room(room_id)
            except BaseException:
                room.is_stale = True
                raise
            room.authors = {message.author for message in contents.messages}
            room.has_held = any(message.waits_for for message in contents.messages)
            for reader in room.readers:
                reader.show(contents)
