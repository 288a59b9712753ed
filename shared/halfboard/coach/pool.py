"""Running the judge on a bounded number of processes, at which players take turns."""

import itertools
import time
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager
from typing import NamedTuple, Self

from halfboard.bots.running.player import BotFailed
from halfboard.bots.running.process import BotProcess
from halfboard.coach import calls
from halfboard.coach.experience import Event, experience_of
from halfboard.coach.retries import steps_in
from halfboard.coach.review import review_of
from halfboard.engine.slots import Priority, Slots
from halfboard.protocol.fair_review import FairPly, FairReview
from halfboard.records.archived_game import ArchivedGame
from halfboard.records.record import Record
from halfboard.rules.types import COLORS, Color
from halfboard.runtime.errors import OperatorError
from halfboard.runtime.tasks import task_group

PATIENCE_SECONDS = 600
NICENESS = 12
"""After the house bots, and before the engines."""
EVENTS_AT_A_TIME = 8
"""About two turns, so that verdicts come steadily and nobody waits long for a process."""
IDLE_SECONDS = 300
PLIES_WORTH_A_SECOND_PROCESS = 40


class _Side(NamedTuple):
    events: Iterator[Event]
    judge: bytes | None = None


def persons_side(record: Record) -> Color:
    return "b" if record.seats["w"].bot and not record.seats["b"].bot else "w"


class CoachPool:
    """Each process starts when it is first needed."""

    def __init__(self, size: int, niceness: int = NICENESS) -> None:
        self._niceness = niceness
        self.slots = Slots(size)
        self._idle: list[tuple[BotProcess, float]] = []

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.stop_idle(seconds=0)

    async def stop_idle(self, seconds: float = IDLE_SECONDS) -> None:
        while self._idle and self._idle[0][1] <= time.monotonic() - seconds:
            await self._idle.pop(0)[0].stop()

    @asynccontextmanager
    async def process(self, priority: Priority) -> AsyncIterator[BotProcess]:
        """Raises `OperatorError` if it dies or hangs."""
        async with self.slots.taken(priority):
            process = self._idle.pop()[0] if self._idle else None
            process = process or BotProcess(PATIENCE_SECONDS, niceness=self._niceness)
            try:
                await process.load("coach")
                yield process
            except BotFailed as failure:
                raise OperatorError(f"The coach failed: {failure}.") from None
            finally:
                self._idle.append((process, time.monotonic()))

    async def review(
        self,
        game: ArchivedGame,
        priority: Priority,
        first: Callable[[], Color] = lambda: "w",
        on_verdicts: Callable[[list[FairPly]], object] = lambda so_far: None,
    ) -> FairReview:
        """Judge the side that `first` names at the time, and the other beside it or after it."""
        waiting = {color: _Side(experience_of(steps_in(game), color)) for color in COLORS}
        plies: list[FairPly] = []

        async def work() -> None:
            while waiting:
                color = first() if first() in waiting else next(iter(waiting))
                events, judge = waiting.pop(color)
                if batch := list(itertools.islice(events, EVENTS_AT_A_TIME)):
                    async with self.process(priority) as process:
                        new, judge = await process.call(calls.judge, judge, batch)
                    waiting[color] = _Side(events, judge)
                    plies.extend(new)
                    on_verdicts(plies)

        is_long = len(game.record.moves) >= PLIES_WORTH_A_SECOND_PROCESS
        async with task_group() as group:
            for _ in range(2 if is_long and self.slots.size > 1 else 1):
                group.create_task(work())
        return review_of(plies)
