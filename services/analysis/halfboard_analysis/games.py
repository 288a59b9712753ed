"""One archived game, from its record to its stored artifact."""

import asyncio

from halfboard.analysis.analyser import analyse
from halfboard.analysis.pool import EnginePool, Ticket
from halfboard.analysis.puzzles import find_puzzles
from halfboard.bus import contracts
from halfboard.bus.connection import Bus
from halfboard.refusal import Refusal
from halfboard.runtime.tasks import Tasks


class GameAnalyst:
    def __init__(self, bus: Bus, pool: EnginePool, tasks: Tasks, nodes: int) -> None:
        self._bus = bus
        self._pool = pool
        self._tasks = tasks
        self._nodes = nodes
        self._under_way: dict[str, tuple[Ticket, asyncio.Event]] = {}

    async def analyse(self, game_id: str, *, rank: int) -> None:
        """Return once the game has its artifact. A second request only hurries the first."""
        while game_id in self._under_way:
            ticket, finished = self._under_way[game_id]
            ticket.rank = min(ticket.rank, rank)
            await finished.wait()

        ticket, finished = self._under_way[game_id] = Ticket(rank), asyncio.Event()
        try:
            if not await self._is_analysed(game_id):
                await self._work(game_id, ticket)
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

    async def _work(self, game_id: str, ticket: Ticket) -> None:
        def report(done: int, total: int) -> None:
            progress = contracts.Progress(game_id, done, total)
            self._tasks.spawn(contracts.PROGRESS.tell(self._bus, progress))

        record = await contracts.GET_RECORD.call(self._bus, game_id)
        artifact = await analyse(
            self._pool,
            record.start_fen,
            record.moves,
            self._nodes,
            ticket=ticket,
            on_progress=report,
        )
        puzzles = await find_puzzles(self._pool, record, artifact, ticket)
        await contracts.PUT_ANALYSIS.call(self._bus, contracts.Analysed(game_id, artifact, puzzles))
