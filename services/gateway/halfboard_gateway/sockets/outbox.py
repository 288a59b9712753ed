"""The frames on their way to one socket. A slow reader holds up nobody else."""

import asyncio
from collections import deque
from typing import NoReturn

from starlette.websockets import WebSocket

MAX_WAITING_FRAMES = 256


class FellBehind(Exception):
    """The reader has missed frames, and must join again."""


class Outbox:
    def __init__(self, socket: WebSocket) -> None:
        self._socket = socket
        self._waiting: deque[str] = deque()
        self._has_frames = asyncio.Event()
        self._is_empty = asyncio.Event()
        self._is_empty.set()
        self._give_up = asyncio.timeout(None)
        self._reason: Exception | None = None

    def put(self, frame: str) -> None:
        if len(self._waiting) < MAX_WAITING_FRAMES:
            self._waiting.append(frame)
            self._is_empty.clear()
            self._has_frames.set()
        else:
            self.abandon(FellBehind())

    def abandon(self, reason: Exception) -> None:
        """Have `deliver` raise this, even from the middle of a send."""
        if self._reason is None:
            self._reason = reason
            self._give_up.reschedule(0)

    async def emptied(self) -> None:
        await self._is_empty.wait()

    async def deliver(self) -> NoReturn:
        """Send frames in order as they come, until the socket fails or is abandoned."""
        try:
            async with self._give_up:
                while True:
                    await self._has_frames.wait()
                    while self._waiting:
                        await self._socket.send_text(self._waiting.popleft())
                    self._has_frames.clear()
                    self._is_empty.set()
        except TimeoutError as error:
            raise self._reason or error from None
        finally:
            self._reason = self._reason or FellBehind()
