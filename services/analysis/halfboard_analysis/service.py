"""Wiring the engines to NATS."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial

import structlog

from halfboard.analysis.positions import PositionEvaluator
from halfboard.bus import contracts
from halfboard.bus.connection import connect
from halfboard.bus.queue import QueueName, WorkQueue
from halfboard.engine.pool import EnginePool
from halfboard.runtime.errors import OperatorError
from halfboard.runtime.programs import find_program
from halfboard.runtime.settings import Settings
from halfboard.runtime.tasks import Tasks
from halfboard_analysis.fair import FairReviewer
from halfboard_analysis.games import GameAnalyser

BY_URGENCY: tuple[QueueName, ...] = ("analyse_played", "analyse_viewed", "analyse_imported")
IDLE_SECONDS = 60

log = structlog.get_logger()


@asynccontextmanager
async def running(settings: Settings) -> AsyncIterator[None]:
    try:
        find_program("stockfish")
    except OperatorError as problem:
        # Play needs no engine, and the queues keep the games until there is one.
        log.warning("games will not be analysed", cause=str(problem))
        yield
        return

    async with (
        connect(settings, "analysis") as bus,
        EnginePool(settings.analysis_workers) as for_games,
        # Single positions have their own engine, because someone is waiting for each.
        EnginePool(1) as for_positions,
        Tasks() as tasks,
    ):
        games = GameAnalyser(bus, for_games, tasks, settings.analysis_nodes)
        for rank, name in enumerate(BY_URGENCY):
            queue = await WorkQueue.open(bus, name)
            job = partial(games.analyse, rank=rank)
            await queue.work(tasks, job, at_once=settings.analysis_workers)
        fair = FairReviewer(bus, for_games, tasks, games)
        job = partial(fair.review, rank=BY_URGENCY.index("analyse_viewed"))
        queue = await WorkQueue.open(bus, "analyse_fairly")
        await queue.work(tasks, job, at_once=min(1, settings.analysis_workers))
        positions = PositionEvaluator(for_positions, settings.analysis_nodes)
        await contracts.EVALUATE.serve(bus, tasks, positions.evaluate)
        for pool in (for_games, for_positions):
            tasks.every(IDLE_SECONDS, pool.stop_idle)
        yield
