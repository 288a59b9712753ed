"""The job that makes and stores a blind game's fair review."""

from halfboard.analysis.fair.review import review_fairly
from halfboard.bus import contracts
from halfboard.bus.connection import Bus
from halfboard.engine.pool import EnginePool, Priority
from halfboard.records.details import Details
from halfboard.refusal import Refusal
from halfboard.runtime.tasks import Tasks
from halfboard_analysis.games import GameAnalyser


class FairReviewer:
    def __init__(self, bus: Bus, pool: EnginePool, tasks: Tasks, games: GameAnalyser) -> None:
        self._bus = bus
        self._pool = pool
        self._tasks = tasks
        self._games = games

    async def review(self, game_id: str, *, rank: int) -> None:
        try:
            await contracts.GET_FAIR.call(self._bus, game_id)
        except Refusal as refusal:
            if refusal.code == "not_analysed":
                await self._work(game_id, rank)
            elif refusal.code != "not_archived":  # an import that has been deleted since
                raise

    async def _work(self, game_id: str, rank: int) -> None:
        def report(done: int, total: int) -> None:
            progress = contracts.Progress(game_id, done, total, is_fair=True)
            self._tasks.spawn(contracts.PROGRESS.publish(self._bus, progress))

        await self._games.analyse(game_id, rank=rank)
        artifact = await contracts.GET_ANALYSIS.call(self._bus, game_id)
        archived = await contracts.GET_ARCHIVED.call(self._bus, game_id)
        details = archived.details or Details([], None, [])
        review = await review_fairly(
            self._pool,
            archived.record,
            details,
            artifact,
            priority=Priority(rank),
            on_progress=report,
        )
        await contracts.PUT_FAIR.call(self._bus, contracts.FairlyReviewed(game_id, review))
