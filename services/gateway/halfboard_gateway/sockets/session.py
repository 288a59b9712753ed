"""One socket, from `hello` on: each message is answered before the next is read."""

import asyncio
from contextlib import nullcontext
from typing import NoReturn

from starlette.websockets import WebSocket, WebSocketDisconnect

from halfboard.bus import commands
from halfboard.game.commands import Act
from halfboard.game.decide.offers import require_rematch_allowed
from halfboard.protocol.frames import ErrorFrame, Pong
from halfboard.protocol.messages import (
    ActionMessage,
    BadMessage,
    ClientMessage,
    CommitMessage,
    Hello,
    Ping,
    read_message,
)
from halfboard.refusal import Refusal
from halfboard_gateway.context import Context
from halfboard_gateway.limits import MESSAGES, Limits
from halfboard_gateway.rooms.room import Room, Subscriber, encode
from halfboard_gateway.sockets.outbox import Outbox

HELLO_SECONDS = 10
FLOOD_PAUSE_SECONDS = 0.002


class NoHello(Exception):
    pass


class SocketSession:
    def __init__(self, socket: WebSocket, outbox: Outbox, gateway: Context, limits: Limits) -> None:
        self._socket = socket
        self._outbox = outbox
        self._gateway = gateway
        self._limits = limits
        self._key = object()

    async def run(self, game_id: str) -> NoReturn:
        """Talk until the socket closes. Raises `NoHello`, or `Refusal` if joining fails."""
        hello = await self._hello()
        authenticator = self._gateway.identity.authenticator
        bearer = await authenticator.identify(hello.token)
        with authenticator.on_revoked(bearer, self._disconnect) if bearer else nullcontext():
            await self._join(game_id, bearer.player.id if bearer else None)

    def _disconnect(self) -> None:
        self._outbox.abandon(Refusal("unauthorized", "You have been signed out."))

    async def _join(self, game_id: str, player: str | None) -> NoReturn:
        async with self._gateway.rooms.open(game_id) as room:
            subscriber = Subscriber(room.game.color_of(player), self._outbox.put)
            room.subscribe(subscriber)
            try:
                await self._report_present(room, subscriber)
                while True:
                    await self._answer(await self._next_message(), room, subscriber)
            finally:
                room.unsubscribe(subscriber)
                if subscriber.viewer and subscriber.viewer not in room.subscribers:
                    seating = self._gateway.seating
                    self._gateway.tasks.spawn(seating.on_left(room.game, subscriber.viewer))
                # Report once more, so that the absence is timed from now and not from the last
                # report.
                await self._report_present(room, subscriber)

    async def _hello(self) -> Hello:
        try:
            async with asyncio.timeout(HELLO_SECONDS):
                while not isinstance(message := await self._next_message(), Hello):
                    self._refuse(message.id, Refusal("hello_first", "Say hello first."))
                return message
        except TimeoutError:
            raise NoHello from None

    async def _next_message(self) -> Hello | CommitMessage | ActionMessage:
        """Return the next message that concerns the game, and answer all others."""
        while True:
            # Read no more from a client until it has taken the frames queued for it.
            await self._outbox.emptied()
            event = await self._socket.receive()
            if event["type"] == "websocket.disconnect":
                raise WebSocketDisconnect
            message = _read(event.get("text"))
            try:
                self._limits.consume(MESSAGES, self._key)
            except Refusal as refusal:
                self._refuse(_id_of(message), refusal)
                await asyncio.sleep(FLOOD_PAUSE_SECONDS)
                continue
            if isinstance(message, Refusal):
                self._refuse(_id_of(message), message)
            elif isinstance(message, Ping):
                self._outbox.put(encode(Pong(self._gateway.outages.is_paused)))
            else:
                return message

    async def _answer(
        self, message: Hello | CommitMessage | ActionMessage, room: Room, subscriber: Subscriber
    ) -> None:
        if isinstance(message, Hello):
            self._refuse(None, BadMessage("You have said hello. Reconnect to change seats."))
            return
        if subscriber.viewer is None:
            self._refuse(message.id, Refusal("not_a_player", "You are watching this game."))
            return
        command = message.to_command(subscriber.viewer)
        # If the command makes an entry, the room sends the answer and resolves this call.
        subscriber.unanswered = message.id
        try:
            if isinstance(command, Act) and command.action == "offer_rematch":
                # Only the gateway knows whether a player has been deleted.
                await room.refresh_names()
                require_rematch_allowed(room.game)
            bus = self._gateway.bus
            version = await commands.send(
                bus, room.id, command, subscriber.command_id, subscriber.pending
            )
            if room.version < version:
                await room.reach(version)
        except Refusal as refusal:
            if subscriber.unanswered is not None:
                subscriber.unanswered = None
                self._refuse(message.id, refusal)
        if subscriber.unanswered is not None:
            room.acknowledge(subscriber)

    def _refuse(self, ack: str | None, refusal: Refusal) -> None:
        self._outbox.put(encode(ErrorFrame(ack, refusal.code, refusal.message)))

    async def _report_present(self, room: Room, subscriber: Subscriber) -> None:
        if subscriber.viewer:
            await self._gateway.rooms.report_present(room.id, subscriber.viewer)


def _read(text: str | None) -> ClientMessage | Refusal:
    try:
        return read_message(text)
    except Refusal as refusal:
        return refusal


def _id_of(message: ClientMessage | Refusal) -> str | None:
    if isinstance(message, CommitMessage | ActionMessage):
        return message.id
    return message.ack if isinstance(message, BadMessage) else None
