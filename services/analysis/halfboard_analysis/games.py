"""Making and storing an archived game's artifact and puzzles, or its fair review."""

from halfboard.analysis.analyser import OnProgress, analyse
from halfboard.analysis.fair.review import review_fairly
from halfboard.analysis.puzzles import find_puzzles
from halfboard.bus import contracts
from halfboard.bus.connection import Bus
from halfboard.engine.pool import EnginePool, Priority
from halfboard.records.details import Details
from halfboard.rules.rulebooks import rulebook_for
from halfboard.runtime.tasks import Tasks


class GameAnalyser:
    def __init__(self, bus: Bus, pool: EnginePool, tasks: Tasks, nodes: int) -> None:
        self._bus = bus
        self._pool = pool
        self._tasks = tasks
        self._nodes = nodes

    async def work(self, key: contracts.JobKey, priority: Priority) -> None:
        def report(done: int, total: int) -> None:
            progress = contracts.Progress(key.game, done, total, key.is_fair)
            self._tasks.spawn(contracts.PROGRESS.publish(self._bus, progress))

        await (self._review_fairly if key.is_fair else self._analyse)(key.game, priority, report)

    async def _analyse(self, game_id: str, priority: Priority, report: OnProgress) -> None:
        record = await contracts.GET_RECORD.call(self._bus, game_id)
        priority.place = len(record.moves)  # of one player's games, the shortest goes first
        variant = rulebook_for(record.mode, record.rules).variant
        artifact = await analyse(
            self._pool,
            record.start_fen,
            record.moves,
            self._nodes,
            variant=variant,
            priority=priority,
            on_progress=report,
        )
        # A puzzle is solved as ordinary chess.
        is_chess = variant.has_check
        puzzles = await find_puzzles(self._pool, record, artifact, priority) if is_chess else []
        await contracts.PUT_ANALYSIS.call(self._bus, contracts.Analysed(game_id, artifact, puzzles))

    async def _review_fairly(self, game_id: str, priority: Priority, report: OnProgress) -> None:
        artifact = await contracts.GET_ANALYSIS.call(self._bus, game_id)
        archived = await contracts.GET_ARCHIVED.call(self._bus, game_id)
        priority.place = len(archived.record.moves)
        review = await review_fairly(
            self._pool,
            archived.record,
            archived.details or Details([], None, []),
            artifact,
            priority=priority,
            on_progress=report,
        )
        await contracts.PUT_FAIR.call(self._bus, contracts.FairlyReviewed(game_id, review))
