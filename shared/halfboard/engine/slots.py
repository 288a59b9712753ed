"""Room for so much work at once, in which the owners of waiting work take turns."""

import asyncio
import itertools
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field

_arrivals = itertools.count()


@dataclass
class Priority:
    """Of one owner's work the lowest rank goes first, then the lowest place, which by default is
    the oldest. Both may change while the work waits.
    """

    rank: int = 0
    place: int = field(default_factory=lambda: next(_arrivals))
    owner: str = ""


class Slots:
    def __init__(self, size: int) -> None:
        self.size = size
        self._free_slots = size
        self._waiting: dict[str, dict[asyncio.Future[None], Priority]] = {}
        """By owner, in the order of their turns."""

    @asynccontextmanager
    async def taken(self, priority: Priority) -> AsyncIterator[None]:
        await self._acquire(priority)
        try:
            yield
        finally:
            self._release()

    async def wait_for_turn(self, priority: Priority) -> None:
        """Wait as work would, but keep no slot."""
        await self._acquire(priority)
        self._release()

    async def _acquire(self, priority: Priority) -> None:
        if self._free_slots:
            self._free_slots -= 1
            return
        waiter = asyncio.get_running_loop().create_future()
        self._waiting.setdefault(priority.owner, {})[waiter] = priority
        try:
            await waiter
        except asyncio.CancelledError:
            if not waiter.cancelled():
                self._release()
            raise

    def _release(self) -> None:
        while self._waiting:
            owner = next(iter(self._waiting))
            theirs = self._waiting.pop(owner)
            waiters = {waiter: each for waiter, each in theirs.items() if not waiter.cancelled()}
            if waiters:
                first = min(waiters, key=lambda each: (waiters[each].rank, waiters[each].place))
                del waiters[first]
                if waiters:
                    self._waiting[owner] = waiters
                first.set_result(None)
                return
        self._free_slots += 1
