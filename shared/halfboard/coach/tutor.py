"""Answering someone who waits: a verdict on a turn played again, or advice in a drill."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import structlog

from halfboard.bots.running.process import BotProcess
from halfboard.coach import calls
from halfboard.coach.drills import frame_in
from halfboard.coach.pool import CoachPool
from halfboard.coach.retries import experience_in
from halfboard.engine.slots import Priority
from halfboard.protocol.drills import MatingAdvice, MatingDrill
from halfboard.protocol.fair_review import FairPly, Retry
from halfboard.records.archived_game import ArchivedGame
from halfboard.refusal import Refusal, Unavailable
from halfboard.runtime.errors import OperatorError

MAX_WAITING = 8
ANSWER_SECONDS = 30
"""How long a caller should wait, which allows for a full queue and for a process to start."""

log = structlog.get_logger()


class Tutor:
    def __init__(self, pool: CoachPool) -> None:
        self._pool = pool
        self._waiting = 0

    async def verdict_on(self, game: ArchivedGame, retry: Retry) -> FairPly:
        events = await asyncio.to_thread(experience_in, game, retry)
        async with self._process() as process:
            (judged,), _ = await process.call(calls.judge, None, events, retry.ply)
        return judged

    async def advice_for(self, drill: MatingDrill) -> MatingAdvice:
        await asyncio.to_thread(frame_in, drill)  # a refusal in the process would lose its code
        async with self._process() as process:
            return await process.call(calls.advise, drill)

    @asynccontextmanager
    async def _process(self) -> AsyncIterator[BotProcess]:
        if self._waiting >= MAX_WAITING:
            raise Refusal("rate_limited", "The coach is busy. Try again in a moment.")
        self._waiting += 1
        try:
            async with self._pool.process(Priority()) as process:
                yield process
        except OperatorError as problem:
            log.warning("the coach gave no answer", cause=str(problem))
            raise Unavailable from None
        finally:
            self._waiting -= 1
