"""Batching: items that arrive while one batch is being processed form the next batch."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Generic, TypeVar

from halfboard.refusal import Unavailable

Item = TypeVar("Item")


@dataclass(slots=True)
class _Job(Generic[Item]):
    item: Item
    is_done: bool = False


class Batches(Generic[Item]):
    def __init__(self, work: Callable[[list[Item]], Awaitable[object]]) -> None:
        """`work` must be safe to repeat on an item."""
        self._work = work
        self._waiting: list[_Job[Item]] = []
        self._lock = asyncio.Lock()

    async def do(self, item: Item) -> None:
        """Return once the item is processed. An item that causes an error fails no other."""
        job = _Job(item)
        self._waiting.append(job)
        async with self._lock:
            if not job.is_done and len(self._waiting) > 1:
                await self._try_all()
            if not job.is_done:
                self._waiting = [other for other in self._waiting if other is not job]
                await self._work([item])

    async def _try_all(self) -> None:
        batch, self._waiting = self._waiting, []
        try:
            await self._work([job.item for job in batch])
        except Unavailable:
            raise
        except Exception:  # noqa: BLE001
            return  # each item is retried alone, so only the faulty one fails
        for job in batch:
            job.is_done = True
