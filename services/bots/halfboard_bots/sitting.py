"""One house bot at one game, for as long as its socket lasts."""

import asyncio
import random
import secrets

import chess
import msgspec
from websockets.asyncio.client import ClientConnection

from halfboard.bots.casual import Casual
from halfboard.protocol.frames import Frame
from halfboard.protocol.messages import ActionMessage, CommitMessage, Hello
from halfboard.refusal import Unavailable

_BRAINS = {"casual": Casual}


class NotSeated(Exception):
    """The gateway does not know the token as a seat's."""


class Sitting:
    def __init__(self, socket: ClientConnection, pause: float) -> None:
        self._socket = socket
        self._pause = pause
        self._rng = random.Random()

    async def play(self, token: str) -> None:
        """Return when the game is over."""
        await self._send(Hello(token))
        frame, _ = await self._receive()
        seat = frame.seats[frame.you] if frame and frame.you else None
        if frame is None or seat is None or seat.bot is None:
            raise NotSeated
        brain = _BRAINS[seat.bot](self._rng)
        brain.observe(frame)

        awaited = None
        paused_at_ply = None
        while frame.status == "active":
            if awaited is None and frame.draw_offer not in (None, frame.you):
                awaited = await self._command(ActionMessage("decline_draw", _command_id()))
            elif awaited is None and frame.view.to_move == frame.you:
                if paused_at_ply != frame.view.ply:
                    paused_at_ply = frame.view.ply
                    await asyncio.sleep(self._thinking_time(frame))
                awaited = await self._command(_play(brain.choose(frame)))

            update, ack = await self._receive()
            if ack == awaited:
                awaited = None
            if update:
                frame = update
                brain.observe(frame)

    def _thinking_time(self, frame: Frame) -> float:
        """Long and uneven beside a try, so that timing does not tell how many failed."""
        time_left = getattr(frame.clock, frame.view.to_move, float("inf"))
        return min(self._pause, time_left / 40) * self._rng.uniform(0.5, 1.5)

    async def _command(self, message: ActionMessage | CommitMessage) -> str:
        await self._send(message)
        return message.id

    async def _send(self, message: Hello | ActionMessage | CommitMessage) -> None:
        await self._socket.send(msgspec.json.encode(message), text=True)

    async def _receive(self) -> tuple[Frame | None, str | None]:
        """Return the next frame and its ack. An error has no frame: the game has moved on."""
        fields = msgspec.json.decode(await self._socket.recv())
        if fields["type"] != "error":
            return msgspec.convert(fields, Frame), fields["ack"]
        if fields["code"] == "unavailable":
            raise Unavailable
        return None, fields["ack"]


def _play(move: chess.Move | None) -> ActionMessage | CommitMessage:
    if move is None:
        return ActionMessage("resign", _command_id())
    return CommitMessage.of(_command_id(), move.uci())


def _command_id() -> str:
    return secrets.token_hex(8)
