"""Having the coach review the store's blind games: one that is opened first, then the newest."""

from halfboard.coach.pool import CoachPool
from halfboard.coach.puzzles import puzzles_in
from halfboard.coach.review import pending
from halfboard.engine.slots import Priority
from halfboard.protocol.fair_review import FairPly
from halfboard.protocol.review import Pending
from halfboard_board.games.analysis import PRIORITY
from halfboard_board.games.store import GameStore, StoredGame
from halfboard_board.notices import Notices


class BackgroundReviews:
    def __init__(self, store: GameStore, pool: CoachPool, notices: Notices) -> None:
        self._store = store
        self._pool = pool
        self._notices = notices
        self._opened: str | None = None
        self._judged: dict[str, list[FairPly]] = {}

    def prioritise(self, game: StoredGame) -> Pending:
        self._opened, plies = game.record.id, self._judged.get(game.record.id, [])
        return pending(Pending(len(plies), len(game.record.moves) if plies else 0), plies)

    async def review_next(self) -> None:
        games = self._store.newest_first()
        waiting = [game for game in games if game.record.mode != "vanilla" and not game.fair]
        if waiting:
            with self._notices.about(self):
                await self._review(min(waiting, key=lambda game: game.record.id != self._opened))

    async def _review(self, game: StoredGame) -> None:
        record, person = game.record, game.solo.human_color

        def report(plies: list[FairPly]) -> None:
            self._judged = {record.id: plies}

        review = await self._pool.review(game.archived, Priority(PRIORITY), lambda: person, report)
        own = (puzzle for puzzle in puzzles_in(record, review) if puzzle.solver == person)
        self._store.change(record.id, fair=review, puzzles=tuple(own))
