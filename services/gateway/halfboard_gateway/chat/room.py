"""A chat's room and its socket. Each reader is sent what has changed for them."""

from fastapi import APIRouter, WebSocket

from halfboard.protocol.chat import ChatFrame, ChatMessage, RoomKind
from halfboard.refusal import Refusal
from halfboard.stores.feature import Backend
from halfboard.views.chat import ChatRoom, chat_view
from halfboard_gateway.chat.chat import Chat
from halfboard_gateway.chat.store import RoomId
from halfboard_gateway.core.context import Gateway, Given
from halfboard_gateway.core.rooms import Room, Rooms, Visitor
from halfboard_gateway.core.sockets.connection import Connection
from halfboard_gateway.core.sockets.handshake import serve_socket

router = APIRouter()


class OpenChat(Room[str | None, Visitor]):
    def __init__(self, backend: Backend, chat: Chat, room_id: RoomId) -> None:
        super().__init__(backend)
        self._chat = chat
        self._id = room_id
        self._contents: ChatRoom | None = None

    async def read(self) -> None:
        before, after = self._contents, await self._chat.room(self._id)
        self._contents = after
        self.show(lambda reader: self._changes(reader, before, after))

    def concerns(self, player: str) -> bool:
        messages = self._contents.messages if self._contents else []
        return player in self.visitors or any(it.author == player for it in messages)

    async def recheck(self) -> None:
        """A held message is released when games end, of which this room hears nothing."""
        messages = self._contents.messages if self._contents else []
        if self.is_stale or any(it.waits_for for it in messages):
            await self.catch_up()

    async def visit(self, connection: Connection) -> None:
        reader, visitor = connection.player, connection.visitor()
        self.enter(reader, visitor, ChatFrame(list(_seen(self._contents, reader).values()), []))
        try:
            await connection.listen_only()
        finally:
            self.leave(reader, visitor)

    def _changes(
        self, reader: str | None, before: ChatRoom | None, after: ChatRoom
    ) -> ChatFrame | None:
        """Return None if nothing has changed for them, or a withheld message would be noticed."""
        try:
            sent, shown = _seen(before, reader), _seen(after, reader)
        except Refusal as refusal:
            for visitor in self.visitors[reader]:
                visitor.close(refusal)
            return None
        changed = [message for message in shown.values() if message != sent.get(message.id)]
        return ChatFrame(changed, [it for it in sent if it not in shown]) if shown != sent else None


def _seen(room: ChatRoom | None, reader: str | None) -> dict[str, ChatMessage]:
    return {message.id: message for message in chat_view(room, reader)} if room else {}


class OpenChats(Rooms[RoomId, OpenChat]):
    def __init__(self, backend: Backend, chat: Chat) -> None:
        super().__init__(backend, lambda it: OpenChat(backend, chat, it))

    def on_changed(self, room_or_player: str) -> None:
        for room_id, room in self.open_rooms.items():
            if room_id.id == room_or_player or room.concerns(room_or_player):
                room.on_changed()


@router.websocket("/chat/{kind}/{room_id}/ws")
async def chat_socket(
    socket: WebSocket, kind: RoomKind, room_id: str, gateway: Gateway, rooms: Given[OpenChats]
) -> None:
    async def talk(connection: Connection) -> None:
        async with rooms.open(RoomId(kind, room_id)) as room:
            await room.visit(connection)

    await serve_socket(socket, gateway, talk)
