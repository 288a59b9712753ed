"""A bounded pool of engines, which serves waiting work in order of priority."""

import asyncio
import itertools
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from typing import Self, TypeVar

from halfboard.engine.uci import Engine, EngineFailed
from halfboard.runtime.errors import OperatorError
from halfboard.runtime.programs import find_program

MAX_TRIES = 3

Returned = TypeVar("Returned")

_arrivals = itertools.count()


@dataclass(order=True)
class Priority:
    """The lowest rank goes first, then the oldest. The rank may change while the work waits."""

    rank: int = 0
    arrival: int = field(default_factory=lambda: next(_arrivals))


class EnginePool:
    def __init__(self, size: int) -> None:
        self._free_slots = size
        self._idle: list[Engine] = []
        self._waiting: dict[asyncio.Future[None], Priority] = {}

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.stop_idle()

    async def stop_idle(self) -> None:
        while self._idle:
            await self._idle.pop().stop()

    async def run(
        self, work: Callable[[Engine], Awaitable[Returned]], priority: Priority
    ) -> Returned:
        """Give `work` a cleared engine. If that dies or hangs, `work` starts over with a new one.

        Raises `OperatorError` if Stockfish is missing or keeps failing.
        """
        await self._acquire(priority)
        try:
            for _ in range(MAX_TRIES):
                try:
                    return await self._attempt(work)
                except EngineFailed as error:
                    cause = str(error)
            raise OperatorError(f"Stockfish failed {MAX_TRIES} times running: {cause}.")
        finally:
            self._release()

    async def _attempt(self, work: Callable[[Engine], Awaitable[Returned]]) -> Returned:
        engine = self._idle.pop() if self._idle else await Engine.start(find_program("stockfish"))
        try:
            engine.clear_hash()
            outcome = await work(engine)
        except BaseException:
            await engine.stop()
            raise
        self._idle.append(engine)
        return outcome

    async def _acquire(self, priority: Priority) -> None:
        if self._free_slots:
            self._free_slots -= 1
            return
        waiter = asyncio.get_running_loop().create_future()
        self._waiting[waiter] = priority
        try:
            await waiter
        except asyncio.CancelledError:
            if not waiter.cancelled():
                self._release()
            raise
        finally:
            del self._waiting[waiter]

    def _release(self) -> None:
        if waiters := [waiter for waiter in self._waiting if not waiter.done()]:
            min(waiters, key=self._waiting.__getitem__).set_result(None)
        else:
            self._free_slots += 1
