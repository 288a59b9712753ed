"""A bounded number of engines, lent to the most urgent work first."""

import asyncio
import itertools
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from typing import Self, TypeVar

from halfboard.analysis.engine import Engine, EngineFailed
from halfboard.runtime.problem import Problem
from halfboard.runtime.programs import find_program

MAX_TRIES = 3

Outcome = TypeVar("Outcome")

_arrivals = itertools.count()


@dataclass(order=True)
class Ticket:
    """A place in the queue: the lowest rank goes first. The rank may change while it waits."""

    rank: int = 0
    arrival: int = field(default_factory=lambda: next(_arrivals))


class EnginePool:
    def __init__(self, size: int) -> None:
        self._vacancies = size
        self._idle: list[Engine] = []
        self._waiting: dict[asyncio.Future[None], Ticket] = {}

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.stop_idle()

    async def stop_idle(self) -> None:
        while self._idle:
            await self._idle.pop().stop()

    async def run(self, work: Callable[[Engine], Awaitable[Outcome]], ticket: Ticket) -> Outcome:
        """Give `work` a cleared engine. If that dies or hangs, `work` starts over with a new one.

        Raises `Problem` if Stockfish is missing or keeps failing.
        """
        await self._take_turn(ticket)
        try:
            for _ in range(MAX_TRIES):
                try:
                    return await self._attempt(work)
                except EngineFailed as error:
                    cause = str(error)
            raise Problem(f"Stockfish failed {MAX_TRIES} times running: {cause}.")
        finally:
            self._pass_turn()

    async def _attempt(self, work: Callable[[Engine], Awaitable[Outcome]]) -> Outcome:
        engine = self._idle.pop() if self._idle else await Engine.start(find_program("stockfish"))
        try:
            engine.forget()
            outcome = await work(engine)
        except BaseException:
            await engine.stop()
            raise
        self._idle.append(engine)
        return outcome

    async def _take_turn(self, ticket: Ticket) -> None:
        if self._vacancies:
            self._vacancies -= 1
            return
        turn = asyncio.get_running_loop().create_future()
        self._waiting[turn] = ticket
        try:
            await turn
        except asyncio.CancelledError:
            if not turn.cancelled():
                self._pass_turn()
            raise
        finally:
            del self._waiting[turn]

    def _pass_turn(self) -> None:
        if turns := [turn for turn in self._waiting if not turn.done()]:
            min(turns, key=self._waiting.__getitem__).set_result(None)
        else:
            self._vacancies += 1
