"""The job that analyses an archived game and stores its artifact and puzzles."""

import asyncio

from halfboard.analysis.analyser import analyse
from halfboard.analysis.puzzles import find_puzzles
from halfboard.bus import contracts
from halfboard.bus.connection import Bus
from halfboard.engine.pool import EnginePool, Priority
from halfboard.refusal import Refusal
from halfboard.runtime.tasks import Tasks


class GameAnalyser:
    def __init__(self, bus: Bus, pool: EnginePool, tasks: Tasks, nodes: int) -> None:
        self._bus = bus
        self._pool = pool
        self._tasks = tasks
        self._nodes = nodes
        self._under_way: dict[str, tuple[Priority, asyncio.Event]] = {}

    async def analyse(self, game_id: str, *, rank: int) -> None:
        """Return once the game is analysed. A second request raises the first one's priority."""
        while game_id in self._under_way:
            priority, finished = self._under_way[game_id]
            priority.rank = min(priority.rank, rank)
            await finished.wait()

        priority, finished = self._under_way[game_id] = Priority(rank), asyncio.Event()
        try:
            if not await self._is_analysed(game_id):
                await self._work(game_id, priority)
        except Refusal as refusal:
            if refusal.code != "not_archived":  # an import that has been deleted since
                raise
        finally:
            del self._under_way[game_id]
            finished.set()

    async def _is_analysed(self, game_id: str) -> bool:
        try:
            await contracts.GET_ANALYSIS.call(self._bus, game_id)
        except Refusal as refusal:
            if refusal.code == "not_analysed":
                return False
            raise
        return True

    async def _work(self, game_id: str, priority: Priority) -> None:
        def report(done: int, total: int) -> None:
            progress = contracts.Progress(game_id, done, total)
            self._tasks.spawn(contracts.PROGRESS.publish(self._bus, progress))

        record = await contracts.GET_RECORD.call(self._bus, game_id)
        artifact = await analyse(
            self._pool,
            record.start_fen,
            record.moves,
            self._nodes,
            priority=priority,
            on_progress=report,
        )
        puzzles = await find_puzzles(self._pool, record, artifact, priority)
        await contracts.PUT_ANALYSIS.call(self._bus, contracts.Analysed(game_id, artifact, puzzles))
