"""Batching: items that arrive while one batch is being processed form the next batch."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from halfboard.refusal import Unavailable

Item = TypeVar("Item")
Result = TypeVar("Result")


@dataclass(slots=True, eq=False)
class _Job(Generic[Item, Result]):
    item: Item
    is_done: bool = False
    is_unavailable: bool = False
    result: Result = field(init=False, repr=False)


class Batches(Generic[Item, Result]):
    def __init__(
        self, work: Callable[[list[Item]], Awaitable[Result]], *, apart_seconds: float = 0
    ) -> None:
        """`work` must be safe to repeat on an item.

        Batches begin at least `apart_seconds` apart, so only a busy site's items wait for company.
        """
        self._apart_seconds = apart_seconds
        self._next_at = 0.0
        self._work = work
        self._waiting: list[_Job[Item, Result]] = []
        self._lock = asyncio.Lock()

    async def do(self, item: Item) -> Result:
        """Return what `work` returned for the item's batch. A faulty item fails no other."""
        job: _Job[Item, Result] = _Job(item)
        self._waiting.append(job)
        async with self._lock:
            if not job.is_done and job in self._waiting:
                await self._wait_for_turn()
                if len(self._waiting) > 1:
                    await self._try_all()
            if job.is_done:
                return job.result
            if job.is_unavailable:
                raise Unavailable
            self._waiting = [other for other in self._waiting if other is not job]
            return await self._work([item])

    async def _wait_for_turn(self) -> None:
        if (early := self._next_at - time.monotonic()) > 0:
            await asyncio.sleep(early)
        self._next_at = time.monotonic() + self._apart_seconds

    async def _try_all(self) -> None:
        batch, self._waiting = self._waiting, []
        try:
            result = await self._work([job.item for job in batch])
        except Unavailable:
            for job in batch:  # or each would wait out the same outage in turn
                job.is_unavailable = True
            raise
        except Exception:  # noqa: BLE001
            return  # each item is retried alone, so only the faulty one fails
        for job in batch:
            job.is_done, job.result = True, result
