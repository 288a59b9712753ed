"""Connecting the queue of analyses to those who fill it and those who work on it."""

from collections.abc import Sequence
from functools import partial

from halfboard.bus import contracts
from halfboard.bus.connection import Bus
from halfboard.bus.contracts import JobKey, Urgency
from halfboard.runtime.batches import Batches
from halfboard.runtime.tasks import Tasks
from halfboard_archive.analysis_jobs import AnalysisJobs

LAG_SECONDS = 10


class AnalysisQueue:
    def __init__(self, bus: Bus, jobs: AnalysisJobs) -> None:
        self._bus = bus
        self._jobs = jobs
        self._played: Batches[str, None] = Batches(partial(self._add, Urgency.PLAYED))

    async def serve(self, tasks: Tasks) -> None:
        await contracts.OPEN_ANALYSIS.serve(self._bus, tasks, self._add_opened)
        await contracts.CLAIM_JOB.serve(self._bus, tasks, self._jobs.claim)
        await contracts.RENEW_JOBS.serve(self._bus, tasks, self._jobs.renew)
        await contracts.PUT_OFF_JOB.serve(self._bus, tasks, self._jobs.put_off)
        tasks.every(LAG_SECONDS, self._jobs.measure_lag, at_once=True)

    async def add_played(self, game_id: str) -> None:
        await self._played.do(game_id)

    async def add_imported(self, game_ids: Sequence[str]) -> None:
        await self._add(Urgency.IMPORTED, game_ids)

    async def _add(self, urgency: Urgency, game_ids: Sequence[str]) -> None:
        await self._jobs.add(game_ids, urgency)
        await contracts.JOB_QUEUED.publish(self._bus, urgency)

    async def _add_opened(self, key: JobKey) -> None:
        await self._jobs.add_opened(key)
        await contracts.JOB_QUEUED.publish(self._bus, Urgency.OPENED)
