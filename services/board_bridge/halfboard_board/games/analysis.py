"""Analysing the store's games, the newest first."""

from halfboard.analysis.analyser import analyse
from halfboard.analysis.puzzles import find_puzzles
from halfboard.engine.pool import EnginePool
from halfboard.engine.slots import Priority
from halfboard.protocol.review import Pending
from halfboard.records.record import Record
from halfboard_board.games.store import GameStore
from halfboard_board.notices import Notices

PRIORITY = 1


class BackgroundAnalysis:
    def __init__(self, store: GameStore, pool: EnginePool, nodes: int, notices: Notices) -> None:
        self._store = store
        self._pool = pool
        self._nodes = nodes
        self._notices = notices
        self._progress: dict[str, Pending] = {}

    def progress(self, game_id: str) -> Pending:
        return self._progress.get(game_id) or Pending(0, 0)

    async def analyse_next(self) -> None:
        waiting = (game.record for game in self._store.newest_first() if game.artifact is None)
        if record := next(waiting, None):
            with self._notices.about(self):
                await self._analyse(record)

    async def _analyse(self, record: Record) -> None:
        def report(done: int, total: int) -> None:
            self._progress = {record.id: Pending(done, total)}

        pool, priority = self._pool, Priority(PRIORITY)
        artifact = await analyse(
            pool, record.start_fen, record.moves, self._nodes, priority=priority, on_progress=report
        )
        puzzles = await find_puzzles(pool, record, artifact, priority)
        game = self._store.games[record.id]
        missed = tuple(puzzle for puzzle in puzzles if puzzle.solver == game.solo.human_color)
        self._store.change(record.id, artifact=artifact, puzzles=missed or game.puzzles)
