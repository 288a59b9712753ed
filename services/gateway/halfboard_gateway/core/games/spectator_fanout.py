"""Sending frames to spectators after the players and in small batches, so moves stay fast."""

import asyncio
import itertools
from collections import deque
from collections.abc import Callable, Iterable, Iterator

SENDS_AT_A_TIME = 16
PAUSE_SECONDS = 0.002

Send = Callable[[str], None]


class SpectatorFanout:
    def __init__(self) -> None:
        self._backlog: deque[tuple[str, Iterator[Send]]] = deque()

    def send(self, frame: str, spectators: Iterable[Send]) -> None:
        """Queue a frame for the current spectators. Frames are sent in order."""
        if not self._backlog:
            asyncio.get_running_loop().call_later(PAUSE_SECONDS, self._send_some)
        self._backlog.append((frame, iter(list(spectators))))

    def _send_some(self) -> None:
        # Send more per batch when more is waiting, so that the backlog stays bounded.
        allowance = SENDS_AT_A_TIME * len(self._backlog)
        while self._backlog and allowance:
            frame, waiting = self._backlog[0]
            for send in itertools.islice(waiting, allowance):
                send(frame)
                allowance -= 1
            if allowance:
                self._backlog.popleft()
        if self._backlog:
            asyncio.get_running_loop().call_later(PAUSE_SECONDS, self._send_some)
