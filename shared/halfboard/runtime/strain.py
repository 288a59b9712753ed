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
PROBES = 15
"""All of these must have been late. One pause is no overload."""


class AtCapacity(Refusal):
    def __init__(self) -> None:
        super().__init__("at_capacity", "The server is full just now. Try again in a few minutes.")


class Strain:
    def __init__(self) -> None:
        self._were_late = deque([False], maxlen=PROBES)

    @classmethod
    def watched(cls, tasks: Tasks, settings: Settings) -> Self:
        """A load test, which lifts the rate limits, wants to see the server flat out."""
        strain = cls()
        if settings.rate_limits:
            tasks.spawn(strain._watch())
        return strain

    def require_slack(self) -> None:
        if all(self._were_late):
            raise AtCapacity

    async def _watch(self) -> None:
        """A timer is late by as long as other work keeps the event loop."""
        while True:
            due = time.monotonic() + PROBE_SECONDS
            await asyncio.sleep(PROBE_SECONDS)
            self._were_late.append(time.monotonic() - due > LATE_SECONDS)
