"""Taking jobs of one kind from the archive's queue, and running them side by side."""

import asyncio
from collections import Counter
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import NamedTuple

import structlog

from halfboard.bus import contracts
from halfboard.bus.connection import Bus
from halfboard.bus.contracts import AnalysisJob, JobKey, Urgency
from halfboard.engine.slots import Priority, Slots
from halfboard.game.ids import new_id
from halfboard.refusal import Refusal, Unavailable
from halfboard.runtime.tasks import Tasks

POLL_SECONDS = 2
RENEW_SECONDS = 1

Work = Callable[[JobKey, Priority], Awaitable[None]]

log = structlog.get_logger()


class _Running(NamedTuple):
    priority: Priority
    task: asyncio.Task[object]


class Worker:
    def __init__(
        self,
        bus: Bus,
        slots: Slots,
        tasks: Tasks,
        work: Work,
        least_urgency: Urgency,
        *,
        is_fair: bool,
    ) -> None:
        self._id = new_id()
        self._bus = bus
        self._slots = slots
        self._is_fair = is_fair
        self._tasks = tasks
        self._work = work
        self._least_urgency = least_urgency
        # Enough for one player to keep every slot busy, and for a short game to pass a long one.
        self._jobs_a_player = slots.size + 1
        self._running: dict[JobKey, _Running] = {}
        self._may_have_work = asyncio.Event()

    async def start(self) -> None:
        await contracts.JOB_QUEUED.subscribe(self._bus, self._on_queued)
        self._tasks.spawn(self._take_jobs())
        self._tasks.every(RENEW_SECONDS, self._renew)

    def _on_queued(self, urgency: Urgency) -> None:
        if urgency <= self._least_urgency:
            self._may_have_work.set()

    async def _take_jobs(self) -> None:
        while True:
            # Taking a job waits its turn like a player. So long games never keep a new one out,
            # and jobs come in no faster than they are done.
            await self._slots.wait_for_turn(Priority())
            self._may_have_work.clear()
            job = await self._claim()
            if job is None:
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._may_have_work.wait(), POLL_SECONDS)
            elif job.key not in self._running:  # its claim lapses during an outage
                priority = Priority(job.urgency, owner=job.player)
                task = self._tasks.spawn(self._run(job.key, priority))
                self._running[job.key] = _Running(priority, task)

    async def _claim(self) -> AnalysisJob | None:
        held = Counter((each.owner, Urgency(each.rank)) for each, _ in self._running.values())
        skipped = [whose for whose, count in held.items() if count >= self._jobs_a_player]
        request = contracts.JobRequest(self._id, self._least_urgency, skipped, self._is_fair)
        with suppress(Unavailable):
            return await contracts.CLAIM_JOB.call(self._bus, request)
        return None

    async def _run(self, key: JobKey, priority: Priority) -> None:
        try:
            await self._work(key, priority)
        except Unavailable:
            pass  # The claim lapses, and the job is taken again.
        except Exception as error:
            is_deleted = isinstance(error, Refusal) and error.code in ("not_archived", "not_found")
            if not is_deleted:
                log.exception("job failed", queue="analysis", game=key.game)
                await contracts.PUT_OFF_JOB.call(self._bus, key)
        finally:
            del self._running[key]
            self._may_have_work.set()

    async def _renew(self) -> None:
        """Keep the claims, and stop work on a game that is deleted or is another worker's now."""
        if not (running := dict(self._running)):
            return
        held = contracts.HeldJobs(self._id, list(running))
        for job in await contracts.RENEW_JOBS.call(self._bus, held):
            running.pop(job.key).priority.rank = job.urgency
        for _, task in running.values():
            task.cancel()
