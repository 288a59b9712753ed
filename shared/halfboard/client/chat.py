"""The chat of a game or a tournament."""

from urllib.parse import quote

import msgspec

from halfboard.client.session import Session
from halfboard.protocol.chat import ChatMessage, ChatMessages, RoomKind


class ChatRequests(Session):
    async def chat(self, kind: RoomKind, room: str) -> list[ChatMessage]:
        """Return the latest messages. `room` is a game's or a tournament's id."""
        answer = await self._request("GET", f"/chat/{kind}/{quote(room, safe='')}")
        return msgspec.convert(answer, ChatMessages).messages

    async def say(self, kind: RoomKind, room: str, text: str) -> None:
        path = f"/chat/{kind}/{quote(room, safe='')}"
        await self._request("POST", path, {"text": text}, repeatable=False)
