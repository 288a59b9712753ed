"""Noticing that this process has more to do than it can, so that it takes no more on."""

import asyncio
import time
from collections import deque
from typing import Self

from halfboard.refusal import Refusal
from halfboard.runtime.settings import Settings
from halfboard.runtime.tasks import Tasks

PROBE_SECONDS = 0.1
LATE_SECONDS = 0.025
BUSY_SHARE = 0.8
PROBES = 10
STRAINED_PROBES = 7
"""So many of the last probes must have found strain. One pause is no overload."""


class AtCapacity(Refusal):
    def __init__(self) -> None:
        super().__init__("at_capacity", "The server is full just now. Try again in a few minutes.")


class Strain:
    def __init__(self) -> None:
        self._findings: deque[bool] = deque(maxlen=PROBES)

    @classmethod
    def watched(cls, tasks: Tasks, settings: Settings) -> Self:
        """A load test, which lifts the rate limits, wants to see the server flat out."""
        strain = cls()
        if settings.rate_limits:
            tasks.spawn(strain._watch())
        return strain

    def require_slack(self) -> None:
        if sum(self._findings) >= STRAINED_PROBES:
            raise AtCapacity

    async def _watch(self) -> None:
        """The event loop may lack time through work of its own, or through other programs'."""
        while True:
            began, worked = time.monotonic(), time.thread_time()
            await asyncio.sleep(PROBE_SECONDS)
            passed, worked = time.monotonic() - began, time.thread_time() - worked
            is_late = passed > PROBE_SECONDS + LATE_SECONDS
            self._findings.append(is_late or worked > BUSY_SHARE * passed)
