"""Wiring the engines to NATS."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import structlog

from halfboard.analysis.positions import PositionEvaluator
from halfboard.bus import contracts
from halfboard.bus.connection import connect
from halfboard.bus.contracts import Urgency
from halfboard.engine.pool import EnginePool
from halfboard.runtime.errors import OperatorError
from halfboard.runtime.programs import find_program
from halfboard.runtime.settings import Settings
from halfboard.runtime.tasks import Tasks
from halfboard_analysis.games import GameAnalyser
from halfboard_analysis.worker import Worker

IDLE_SECONDS = 60

log = structlog.get_logger()


@asynccontextmanager
async def running(settings: Settings) -> AsyncIterator[None]:
    try:
        find_program("stockfish")
    except OperatorError as problem:
        # Play needs no engine, and the queue keeps the games until there is one.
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
        if settings.analysis_workers:
            games = GameAnalyser(bus, for_games, tasks, settings.analysis_nodes)
            least_urgency = Urgency.OPENED if settings.analyse == "opened" else Urgency.IMPORTED
            await Worker(bus, for_games, tasks, games.work, least_urgency).start()
            await contracts.IS_ANALYSING.serve(bus, tasks, _yes)
        positions = PositionEvaluator(for_positions, settings.analysis_nodes)
        await contracts.EVALUATE.serve(bus, tasks, positions.evaluate)
        for pool in (for_games, for_positions):
            tasks.every(IDLE_SECONDS, pool.stop_idle)
        yield


async def _yes(_: None) -> bool:
    return True
