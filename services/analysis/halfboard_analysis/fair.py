"""One blind game, from its record to its stored fair review."""

from halfboard.analysis.fair.review import review_fairly
from halfboard.analysis.pool import EnginePool, Ticket
from halfboard.bus import contracts
from halfboard.bus.connection import Bus
from halfboard.records.details import Details
from halfboard.refusal import Refusal
from halfboard.runtime.tasks import Tasks
from halfboard_analysis.games import GameAnalyst


class FairAnalyst:
    def __init__(self, bus: Bus, pool: EnginePool, tasks: Tasks, games: GameAnalyst) -> None:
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
            self._tasks.spawn(contracts.PROGRESS.tell(self._bus, progress))

        await self._games.analyse(game_id, rank=rank)
        artifact = await contracts.GET_ANALYSIS.call(self._bus, game_id)
        filed = await contracts.GET_FILED.call(self._bus, game_id)
        details = filed.details or Details([], None, [])
        review = await review_fairly(
            self._pool, filed.record, details, artifact, ticket=Ticket(rank), on_progress=report
        )
        await contracts.PUT_FAIR.call(self._bus, contracts.FairlyReviewed(game_id, review))
