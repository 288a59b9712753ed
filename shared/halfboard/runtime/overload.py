"""Detecting that this process is overloaded, so that it can refuse new games."""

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
OVERLOADED_PROBES = 7
"""This many of the last `PROBES` must show overload, so that one pause does not count."""


class AtCapacity(Refusal):
    def __init__(self) -> None:
        super().__init__("at_capacity", "The server is full just now. Try again in a few minutes.")


class OverloadDetector:
    def __init__(self) -> None:
        self._probes: deque[bool] = deque(maxlen=PROBES)

    @classmethod
    def start(cls, tasks: Tasks, settings: Settings) -> Self:
        """Start probing, unless rate limits are off: a load test must be able to saturate us."""
        detector = cls()
        if settings.rate_limits:
            tasks.spawn(detector._watch())
        return detector

    def require_capacity(self) -> None:
        if sum(self._probes) >= OVERLOADED_PROBES:
            raise AtCapacity

    async def _watch(self) -> None:
        """Probe for an event loop that is busy itself, or is starved by other programs."""
        while True:
            began, worked = time.monotonic(), time.thread_time()
            await asyncio.sleep(PROBE_SECONDS)
            passed, worked = time.monotonic() - began, time.thread_time() - worked
            is_late = passed > PROBE_SECONDS + LATE_SECONDS
            self._probes.append(is_late or worked > BUSY_SHARE * passed)
