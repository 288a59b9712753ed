"""The frames on their way to one socket. A slow reader holds up nobody else."""

import asyncio
from collections import deque
from typing import NoReturn

from starlette.websockets import WebSocket

MAX_WAITING_FRAMES = 256


class FellBehind(Exception):
    """The reader has missed frames, and must join again."""


class _Signal:
    """Wakes one waiter, in less time and memory than an `asyncio.Event`."""

    __slots__ = ("_loop", "_waiter")

    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._waiter: asyncio.Future[None] | None = None

    def next(self) -> asyncio.Future[None]:
        self._waiter = self._loop.create_future()
        return self._waiter

    def wake(self) -> None:
        if self._waiter is not None and not self._waiter.done():
            self._waiter.set_result(None)


class Outbox:
    def __init__(self, socket: WebSocket) -> None:
        self._socket = socket
        self._waiting: deque[str] = deque()
        self._has_frames = _Signal()
        self._is_empty = _Signal()
        self._give_up: asyncio.Timeout | None = None
        self._reason: Exception | None = None

    def put(self, frame: str) -> None:
        if len(self._waiting) < MAX_WAITING_FRAMES:
            self._waiting.append(frame)
            self._has_frames.wake()
        else:
            self.abandon(FellBehind())

    def abandon(self, reason: Exception) -> None:
        """Make `deliver` raise `reason`, even if it is blocked in a send."""
        if self._give_up and self._reason is None:
            self._reason = reason
            self._give_up.reschedule(0)

    async def emptied(self) -> None:
        while self._waiting:
            await self._is_empty.next()

    async def deliver(self) -> NoReturn:
        """Send frames in order as they come, until the socket fails or is abandoned."""
        try:
            async with asyncio.timeout(None) as self._give_up:
                while True:
                    while self._waiting:
                        await self._socket.send_text(self._waiting[0])
                        self._waiting.popleft()
                    self._is_empty.wake()
                    await self._has_frames.next()
        except TimeoutError as error:
            raise self._reason or error from None
        finally:
            self._give_up = None
