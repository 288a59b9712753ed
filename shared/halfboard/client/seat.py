"""A WebSocket connection to one game, which reconnects by itself."""

import asyncio
import re
import secrets
from collections.abc import Callable
from typing import Self
from urllib.parse import quote

import chess
import msgspec
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import WebSocketException

from halfboard.client.backoff import Backoff
from halfboard.game.commands import Action
from halfboard.protocol.frames import Frame
from halfboard.protocol.messages import ActionMessage, CommitMessage, Hello
from halfboard.refusal import Refusal

PATIENCE_SECONDS = 300
ANSWER_SECONDS = 15
TEMPORARY_REFUSALS = ("unavailable", "rate_limited")
CONNECTION_ERRORS = (OSError, EOFError, WebSocketException)  # a timeout is an OSError too


class Seat:
    """Enter it with `async with`, and use it from one task at a time.

    Every method raises `Refusal` if the server refuses, or is unreachable for `patience` seconds.
    With no token, or one that holds no seat at the game, it watches as a spectator.
    """

    frame: Frame
    """The latest frame that has been read."""

    def __init__(
        self, server: str, game: str, token: str | None, *, patience: float = PATIENCE_SECONDS
    ) -> None:
        self._server = server.rstrip("/")
        self._url = f"{re.sub('^http', 'ws', self._server)}/api/v1/games/{quote(game, safe='')}/ws"
        self._token = token
        self._patience = patience
        self._socket: ClientConnection | None = None
        self._observers: list[Callable[[Frame], object]] = []

    async def __aenter__(self) -> Self:
        await self.next_frame()
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._disconnect()

    def watch(self, observer: Callable[[Frame], object]) -> None:
        """Call `observer` with the latest frame, and with each one that is read from now on."""
        self._observers.append(observer)
        observer(self.frame)

    async def next_frame(self) -> Frame:
        """Wait for the next frame. After a lost connection it is a `joined` frame."""
        backoff = Backoff(self._server, self._patience)
        while True:
            try:
                await (self._receive(self._socket) if self._socket else self._join())
                return self.frame
            except (*CONNECTION_ERRORS, Refusal) as error:
                await self._disconnect()
                await self._wait_to_retry(error, backoff)

    async def commit(
        self, move: chess.Move, *, ply: int | None = None, command_id: str | None = None
    ) -> Frame:
        """Try a move, and return the answering frame. A failed try does not raise.

        With `ply`, the try is refused as `stale_move` if the game is no longer at that ply.
        Tries with the same `command_id` take effect once, even if they come from different seats.
        """
        message = CommitMessage.of(command_id or secrets.token_hex(8), move.uci(), ply)
        return await self._command(message)

    async def touch(self, square: chess.Square) -> Frame:
        return await self._command(CommitMessage(secrets.token_hex(8), chess.square_name(square)))

    async def act(self, action: Action) -> Frame:
        """Resign, abort, ask "any?", or offer, answer or claim a draw or a rematch."""
        return await self._command(ActionMessage(action, secrets.token_hex(8)))

    async def _command(self, message: CommitMessage | ActionMessage) -> Frame:
        """Send until answered. The id stays the same, so the command takes effect once."""
        backoff = Backoff(self._server, self._patience)
        while True:
            try:
                socket = self._socket or await self._join()
                async with asyncio.timeout(ANSWER_SECONDS):
                    await socket.send(msgspec.json.encode(message), text=True)
                    while (await self._receive(socket, message.id)).ack != message.id:
                        pass
                return self.frame
            except (*CONNECTION_ERRORS, Refusal) as error:
                if not isinstance(error, Refusal):
                    await self._disconnect()
                await self._wait_to_retry(error, backoff)

    async def _wait_to_retry(self, error: Exception, backoff: Backoff) -> None:
        refusal = error if isinstance(error, Refusal) else None
        if refusal and refusal.code not in TEMPORARY_REFUSALS:
            raise refusal
        await backoff.wait(refusal)

    async def _join(self) -> ClientConnection:
        # The gateway recognises the house bots by this header, and lifts its limits for them.
        headers = {"Authorization": f"Bearer {self._token}"} if self._token else {}
        socket = self._socket = await connect(
            self._url, additional_headers=headers, compression=None, max_size=None, proxy=None
        )
        try:
            async with asyncio.timeout(ANSWER_SECONDS):
                await socket.send(msgspec.json.encode(Hello(self._token)), text=True)
                await self._receive(socket)
        except BaseException:
            await self._disconnect()
            raise
        return socket

    async def _receive(self, socket: ClientConnection, awaited: str | None = None) -> Frame:
        """Return the next frame. Unknown messages, and errors of past commands, are skipped."""
        while True:
            fields = msgspec.json.decode(await socket.recv())
            if fields["type"] == "error" and fields["ack"] in (None, awaited):
                raise Refusal(fields["code"], fields["message"])
            if fields["type"] in ("joined", "update"):
                self.frame = msgspec.convert(fields, Frame)
                for observer in self._observers:
                    observer(self.frame)
                return self.frame

    async def _disconnect(self) -> None:
        socket, self._socket = self._socket, None
        if socket:
            await socket.close()
