"""Wiring the engines to NATS."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial

import structlog

from halfboard.analysis.pool import EnginePool
from halfboard.analysis.positions import PositionAnalyst
from halfboard.bus import contracts
from halfboard.bus.connection import connect
from halfboard.bus.queue import QueueName, WorkQueue
from halfboard.runtime.problem import Problem
from halfboard.runtime.programs import find_program
from halfboard.runtime.settings import Settings
from halfboard.runtime.tasks import Tasks
from halfboard_analysis.fair import FairAnalyst
from halfboard_analysis.games import GameAnalyst

BY_URGENCY: tuple[QueueName, ...] = ("analyse_played", "analyse_viewed", "analyse_imported")
IDLE_SECONDS = 60

log = structlog.get_logger()


@asynccontextmanager
async def running(settings: Settings) -> AsyncIterator[None]:
    try:
        find_program("stockfish")
    except Problem as problem:
        # Play needs no engine, and the queues keep the games until there is one.
        log.warning("games will not be analysed", cause=str(problem))
        yield
        return

    async with (
        connect(settings, "analysis") as bus,
        EnginePool(settings.analysis_workers) as for_games,
        # Someone is waiting at the screen for a position, so it queues behind no game.
        EnginePool(1) as for_positions,
        Tasks() as tasks,
    ):
        games = GameAnalyst(bus, for_games, tasks, settings.analysis_nodes)
        for rank, name in enumerate(BY_URGENCY):
            queue = await WorkQueue.open(bus, name)
            job = partial(games.analyse, rank=rank)
            await queue.work(tasks, job, at_once=settings.analysis_workers)
        fair = FairAnalyst(bus, for_games, tasks, games)
        job = partial(fair.review, rank=BY_URGENCY.index("analyse_viewed"))
        queue = await WorkQueue.open(bus, "analyse_fairly")
        await queue.work(tasks, job, at_once=min(1, settings.analysis_workers))
        positions = PositionAnalyst(for_positions, settings.analysis_nodes)
        await contracts.EVALUATE.serve(bus, tasks, positions.evaluate)
        for pool in (for_games, for_positions):
            tasks.every(IDLE_SECONDS, pool.stop_idle)
        yield
