"""Making and storing an archived game's artifact and puzzles."""

from halfboard.analysis.analyser import analyse
from halfboard.analysis.puzzles import find_puzzles
from halfboard.bus import contracts
from halfboard.bus.connection import Bus
from halfboard.engine.pool import EnginePool
from halfboard.engine.slots import Priority
from halfboard.rules.rulebooks import rulebook_for
from halfboard.runtime.tasks import Tasks


class GameAnalyser:
    def __init__(self, bus: Bus, pool: EnginePool, tasks: Tasks, nodes: int) -> None:
        self._bus = bus
        self._pool = pool
        self._tasks = tasks
        self._nodes = nodes

    async def work(self, game_id: str, priority: Priority) -> None:
        def report(done: int, total: int) -> None:
            progress = contracts.Progress(game_id, done, total)
            self._tasks.spawn(contracts.PROGRESS.publish(self._bus, progress))

        record = await contracts.GET_RECORD.call(self._bus, game_id)
        priority.place = len(record.moves)  # of one player's games, the shortest goes first
        artifact = await analyse(
            self._pool,
            record.start_fen,
            record.moves,
            self._nodes,
            variant=rulebook_for(record.mode, record.rules).variant,
            priority=priority,
            on_progress=report,
        )
        puzzles = await find_puzzles(self._pool, record, artifact, priority)
        await contracts.PUT_ANALYSIS.call(self._bus, contracts.Analysed(game_id, artifact, puzzles))
