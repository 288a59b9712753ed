"""Wiring the engines and the coach to NATS."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import structlog

from halfboard.analysis.positions import PositionEvaluator
from halfboard.bus import contracts
from halfboard.bus.connection import Bus, connect
from halfboard.bus.contracts import JobKey, Urgency
from halfboard.coach.pool import CoachPool
from halfboard.coach.tutor import Tutor
from halfboard.engine.pool import EnginePool
from halfboard.engine.slots import Priority
from halfboard.protocol.fair_review import FairPly
from halfboard.runtime.errors import OperatorError
from halfboard.runtime.programs import find_program
from halfboard.runtime.settings import Settings
from halfboard.runtime.tasks import Tasks
from halfboard_analysis.fair_reviews import FairReviewer
from halfboard_analysis.games import GameAnalyser
from halfboard_analysis.worker import Worker

IDLE_SECONDS = 60
TUTORS_NICENESS = 5

log = structlog.get_logger()


@asynccontextmanager
async def running(settings: Settings) -> AsyncIterator[None]:
    async with (
        connect(settings, "analysis") as bus,
        EnginePool(settings.analysis_workers) as for_games,
        CoachPool(settings.analysis_workers) as coach,
        # Single positions and turns have processes of their own, because someone waits for each.
        EnginePool(1) as for_positions,
        CoachPool(1, niceness=TUTORS_NICENESS) as for_turns,
        Tasks() as tasks,
    ):
        await _serve_tutor(bus, tasks, Tutor(for_turns))
        if _has_engine():
            if settings.analysis_workers:
                await _work_on_games(bus, tasks, for_games, coach, settings)
            positions = PositionEvaluator(for_positions, settings.analysis_nodes)
            await contracts.EVALUATE.serve(bus, tasks, positions.evaluate)
        for pool in (for_games, for_positions, coach, for_turns):
            tasks.every(IDLE_SECONDS, pool.stop_idle)
        yield


def _has_engine() -> bool:
    try:
        find_program("stockfish")
    except OperatorError as problem:
        # Play needs no engine, and the queue keeps the games until there is one.
        log.warning("games will not be analysed", cause=str(problem))
        return False
    return True


async def _serve_tutor(bus: Bus, tasks: Tasks, tutor: Tutor) -> None:
    async def judge(retried: contracts.Retried) -> FairPly:
        game = await contracts.GET_ARCHIVED.call(bus, retried.game)
        return await tutor.verdict_on(game, retried.retry)

    await contracts.JUDGE_RETRY.serve(bus, tasks, judge)
    await contracts.ADVISE_ON_MATE.serve(bus, tasks, tutor.advice_for)


async def _work_on_games(
    bus: Bus, tasks: Tasks, engines: EnginePool, coach: CoachPool, settings: Settings
) -> None:
    analyser = GameAnalyser(bus, engines, tasks, settings.analysis_nodes)
    reviewer = FairReviewer(bus, coach, tasks)

    async def work(key: JobKey, priority: Priority) -> None:
        await (reviewer if key.is_fair else analyser).work(key.game, priority)

    await contracts.SIDE_WANTED.subscribe(bus, reviewer.on_side_wanted)
    for is_fair, slots in ((False, engines.slots), (True, coach.slots)):
        waits = settings.analyse == "opened" or (is_fair and settings.coach == "opened")
        least_urgency = Urgency.OPENED if waits else Urgency.IMPORTED
        await Worker(bus, slots, tasks, work, least_urgency, is_fair=is_fair).start()
    await contracts.IS_ANALYSING.serve(bus, tasks, _yes)


async def _yes(_: None) -> bool:
    return True
