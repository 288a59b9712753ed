"""One socket: its `hello`, pings, the rate limit and messages that make no sense."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import NoReturn

from starlette.websockets import WebSocket, WebSocketDisconnect

from halfboard.protocol.frames import ErrorFrame, Pong
from halfboard.protocol.messages import (
    ActionMessage,
    BadMessage,
    CommitMessage,
    Hello,
    Message,
    Ping,
    read_message,
)
from halfboard.refusal import Refusal
from halfboard_gateway.core.limits import MESSAGES, Limits
from halfboard_gateway.core.outages import OutageMonitor
from halfboard_gateway.core.rooms import Visitor, encode
from halfboard_gateway.core.sockets.outbox import Outbox

HELLO_SECONDS = 10
FLOOD_PAUSE_SECONDS = 0.002


class NoHello(Exception):
    pass


class Connection:
    def __init__(
        self, socket: WebSocket, outbox: Outbox, limits: Limits, outages: OutageMonitor
    ) -> None:
        self.token: str | None = None
        self.player: str | None = None
        """None if the `hello` had no token, or one that is not valid."""
        self.is_board = False
        self.send, self.close = outbox.put, outbox.abandon
        self._socket = socket
        self._outbox = outbox
        self._limits = limits
        self._outages = outages
        self._key = object()

    async def hello(self) -> Hello:
        """Raises `NoHello` if none comes in time."""
        try:
            async with asyncio.timeout(HELLO_SECONDS):
                while not isinstance(message := await self.next_message(), Hello):
                    self.refuse(message.id, Refusal("hello_first", "Say hello first."))
                return message
        except TimeoutError:
            raise NoHello from None

    def next_message(self) -> Awaitable[Hello | CommitMessage | ActionMessage]:
        # Not `async`, which would add a coroutine to every move.
        return self.next_read_by(read_message)

    async def next_read_by(self, read: Callable[[str | None], Message | Ping]) -> Message:
        """Return the next message that needs the session, and answer all others."""
        while True:
            # Read no more from a client until it has taken the frames queued for it.
            await self._outbox.emptied()
            event = await self._socket.receive()
            if event["type"] == "websocket.disconnect":
                raise WebSocketDisconnect
            message = _or_refusal(read, event.get("text"))
            try:
                self._limits.consume(MESSAGES, self._key)
            except Refusal as refusal:
                self.refuse(_id_of(message), refusal)
                await asyncio.sleep(FLOOD_PAUSE_SECONDS)
                continue
            if isinstance(message, Refusal):
                self.refuse(_id_of(message), message)
            elif isinstance(message, Ping):
                self._outbox.put(encode(Pong(self._outages.is_paused)))
            else:
                return message

    async def listen_only(self) -> NoReturn:
        while True:
            await self.next_message()
            self.refuse(None, BadMessage("After hello, send only ping here."))

    def visitor(self) -> Visitor:
        return Visitor(self.player, self.send, self.close)

    def refuse(self, ack: str | None, refusal: Refusal) -> None:
        self._outbox.put(encode(ErrorFrame(ack, refusal.code, refusal.message)))

    def sign_out(self) -> None:
        self._outbox.abandon(Refusal("unauthorized", "You have been signed out."))


def _id_of(message: object) -> str | None:
    return message.ack if isinstance(message, BadMessage) else getattr(message, "id", None)


def _or_refusal(read: Callable[[str | None], Message], text: str | None) -> Message | Refusal:
    try:
        return read(text)
    except Refusal as refusal:
        return refusal
