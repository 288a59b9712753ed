"""One socket, from `hello` on: each message is answered before the next is read."""

import asyncio
from contextlib import nullcontext
from typing import NoReturn

from starlette.websockets import WebSocket, WebSocketDisconnect

from halfboard.bus import orders
from halfboard.game.commands import Act, Commit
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
from halfboard_gateway.context import Context
from halfboard_gateway.limits import MESSAGES, Limits
from halfboard_gateway.sockets.outbox import Outbox
from halfboard_gateway.sockets.room import Member, Room, encode

HELLO_SECONDS = 10
FLOOD_PAUSE_SECONDS = 0.002


class NoHello(Exception):
    pass


class Conversation:
    def __init__(self, socket: WebSocket, outbox: Outbox, gateway: Context, limits: Limits) -> None:
        self._socket = socket
        self._outbox = outbox
        self._gateway = gateway
        self._limits = limits
        self._key = object()

    async def hold(self, game_id: str) -> NoReturn:
        """Talk until the socket closes. Raises `NoHello`, or `Refusal` if joining fails."""
        hello = await self._hello()
        doorman = self._gateway.registry.doorman
        bearer = await doorman.identify(hello.token)
        with doorman.watching(bearer, self._turn_out) if bearer else nullcontext():
            await self._sit(game_id, bearer.player.id if bearer else None)

    def _turn_out(self) -> None:
        self._outbox.abandon(Refusal("unauthorized", "You have been signed out."))

    async def _sit(self, game_id: str, player: str | None) -> NoReturn:
        async with self._gateway.rooms.visit(game_id) as room:
            member = Member(room.game.color_of(player), self._outbox.put)
            room.admit(member)
            try:
                await self._report_present(room, member)
                while True:
                    await self._answer(await self._next_message(), room, member)
            finally:
                room.dismiss(member)
                # An absence counts from now, not from the last heartbeat.
                await self._report_present(room, member)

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
            # A client that does not read its answers is not listened to either.
            await self._outbox.emptied()
            event = await self._socket.receive()
            if event["type"] == "websocket.disconnect":
                raise WebSocketDisconnect
            message = _read(event.get("text"))
            try:
                self._limits.spend(MESSAGES, self._key)
            except Refusal as refusal:
                self._refuse(_id_of(message), refusal)
                await asyncio.sleep(FLOOD_PAUSE_SECONDS)
                continue
            if isinstance(message, Refusal):
                self._refuse(_id_of(message), message)
            elif isinstance(message, Ping):
                self._outbox.put(encode(Pong()))
            else:
                return message

    async def _answer(
        self, message: Hello | CommitMessage | ActionMessage, room: Room, member: Member
    ) -> None:
        if isinstance(message, Hello):
            self._refuse(None, BadMessage("You have said hello. Reconnect to change seats."))
            return
        if member.viewer is None:
            self._refuse(message.id, Refusal("not_a_player", "You are watching this game."))
            return
        command = (
            Commit(member.viewer, message.source, message.target, message.promotion)
            if isinstance(message, CommitMessage)
            else Act(member.viewer, message.type)
        )
        # If the command makes an entry, the room answers on hearing it, and that ends the call.
        member.unanswered = message.id
        try:
            bus = self._gateway.bus
            await room.reach(
                await orders.place(bus, room.id, command, member.order_id, member.line)
            )
        except Refusal as refusal:
            if member.unanswered is not None:
                member.unanswered = None
                self._refuse(message.id, refusal)
        if member.unanswered is not None:
            room.acknowledge(member)

    def _refuse(self, ack: str | None, refusal: Refusal) -> None:
        self._outbox.put(encode(ErrorFrame(ack, refusal.code, refusal.message)))

    async def _report_present(self, room: Room, member: Member) -> None:
        if member.viewer:
            await self._gateway.rooms.report_present(room.id, member.viewer)


def _read(text: str | None) -> Message | Refusal:
    try:
        return read_message(text)
    except Refusal as refusal:
        return refusal


def _id_of(message: Message | Refusal) -> str | None:
    if isinstance(message, CommitMessage | ActionMessage):
        return message.id
    return message.ack if isinstance(message, BadMessage) else None
