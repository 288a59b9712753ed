"""A bounded pool of engines, at which the owners of waiting work take turns."""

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


@dataclass
class Priority:
    """Of one owner's work the lowest rank goes first, then the lowest place, which by default is
    the oldest. Both may change while the work waits.
    """

    rank: int = 0
    place: int = field(default_factory=lambda: next(_arrivals))
    owner: str = ""


class EnginePool:
    def __init__(self, size: int) -> None:
        self.size = size
        self._free_slots = size
        self._idle: list[Engine] = []
        self._waiting: dict[str, dict[asyncio.Future[None], Priority]] = {}
        """By owner, in the order of their turns."""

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

    async def wait_for_turn(self, priority: Priority) -> None:
        """Wait as work would, but use no engine."""
        await self._acquire(priority)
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
