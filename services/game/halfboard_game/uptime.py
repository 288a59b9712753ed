"""Noticing that games could not be played for a while, so that nobody loses on that time."""

import asyncio
from collections.abc import Awaitable, Callable

from halfboard.bus.pulse import Pulse
from halfboard.refusal import Unavailable
from halfboard.runtime.time import now_ms

BEAT_SECONDS = 0.5
OUTAGE_MS = 2000
WAIT_SECONDS = 3


class Uptime:
    """A gap between beats is an outage, be it a crash, a sleeping machine or NATS being away."""

    def __init__(self, pulse: Pulse, repair: Callable[[int], Awaitable[None]]) -> None:
        self._pulse = pulse
        self._repair = repair
        self._last_beat = 0
        self._beaten = asyncio.Event()

    @property
    def is_steady(self) -> bool:
        """False from an outage until its repair. No deadline may be judged meanwhile."""
        return now_ms() - self._last_beat < OUTAGE_MS

    async def steady(self) -> None:
        """Wait until `is_steady`, or raise `Unavailable`."""
        while not self.is_steady:
            self._beaten.clear()
            try:
                async with asyncio.timeout(WAIT_SECONDS):
                    await self._beaten.wait()
            except TimeoutError:
                raise Unavailable from None

    async def beat(self) -> None:
        if not self.is_steady and (since := self._last_beat or await self._pulse.last()):
            await self._repair(since)
        at = now_ms()
        await self._pulse.beat(at)
        self._last_beat = at
        self._beaten.set()
