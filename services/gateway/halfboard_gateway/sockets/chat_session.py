"""A chat room's socket, on which a reader only listens."""

from contextlib import nullcontext
from typing import NoReturn

import msgspec

from halfboard.protocol.messages import BadMessage
from halfboard_gateway.chat.readers import ChatReader
from halfboard_gateway.chat.store import RoomId
from halfboard_gateway.context import Context
from halfboard_gateway.sockets.outbox import Outbox
from halfboard_gateway.sockets.reader import Reader


class ChatSession:
    def __init__(self, room: RoomId, reader: Reader, outbox: Outbox, gateway: Context) -> None:
        self._room = room
        self._reader = reader
        self._outbox = outbox
        self._gateway = gateway

    async def run(self) -> NoReturn:
        """Talk until the socket closes. Raises `NoHello`, or `Refusal` if there is no such room."""
        authenticator, outbox = self._gateway.identity.authenticator, self._outbox
        bearer = await authenticator.identify((await self._reader.hello()).token)
        listener = ChatReader(
            bearer.player.id if bearer else None,
            lambda frame: outbox.put(msgspec.json.encode(frame).decode()),
            outbox.abandon,
        )
        with authenticator.on_revoked(bearer, self._reader.sign_out) if bearer else nullcontext():
            async with self._gateway.chat_readers.reading(self._room, listener):
                while True:
                    await self._reader.next_message()
                    self._reader.refuse(None, BadMessage("After hello, send only ping here."))
