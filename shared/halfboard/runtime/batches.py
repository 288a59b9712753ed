"""Work that costs less in bulk. Whatever comes while one batch is being done makes the next."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Generic, TypeVar

from halfboard.refusal import Unavailable

Item = TypeVar("Item")


@dataclass(slots=True)
class _Ticket(Generic[Item]):
    item: Item
    is_done: bool = False


class Batches(Generic[Item]):
    def __init__(self, work: Callable[[list[Item]], Awaitable[object]]) -> None:
        """`work` must be safe to repeat on an item."""
        self._work = work
        self._waiting: list[_Ticket[Item]] = []
        self._turn = asyncio.Lock()

    async def do(self, item: Item) -> None:
        """Return once the item is done. One that is at fault fails alone."""
        ticket = _Ticket(item)
        self._waiting.append(ticket)
        async with self._turn:
            if not ticket.is_done and len(self._waiting) > 1:
                await self._try_all()
            if not ticket.is_done:
                self._waiting = [other for other in self._waiting if other is not ticket]
                await self._work([item])

    async def _try_all(self) -> None:
        batch, self._waiting = self._waiting, []
        try:
            await self._work([ticket.item for ticket in batch])
        except Unavailable:
            raise
        except Exception:  # noqa: BLE001
            return  # each is now done by itself, which shows whose fault it is
        for ticket in batch:
            ticket.is_done = True
