"""A bounded pool of engines, at which the owners of waiting work take turns."""

from collections.abc import Awaitable, Callable
from typing import Self, TypeVar

from halfboard.engine.slots import Priority, Slots
from halfboard.engine.uci import Engine, EngineFailed
from halfboard.runtime.errors import OperatorError
from halfboard.runtime.programs import find_program

MAX_TRIES = 3

Returned = TypeVar("Returned")


class EnginePool:
    def __init__(self, size: int) -> None:
        self.slots = Slots(size)
        self._idle: list[Engine] = []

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
        async with self.slots.taken(priority):
            for _ in range(MAX_TRIES):
                try:
                    return await self._attempt(work)
                except EngineFailed as error:
                    cause = str(error)
            raise OperatorError(f"Stockfish failed {MAX_TRIES} times running: {cause}.")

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
