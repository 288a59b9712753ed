"""Making and storing the coach's review of an archived game, and its puzzles."""

from halfboard.bus import contracts
from halfboard.bus.connection import Bus
from halfboard.coach.pool import CoachPool, persons_side
from halfboard.coach.puzzles import puzzles_in
from halfboard.engine.slots import Priority
from halfboard.protocol.fair_review import FairPly
from halfboard.rules.types import Color
from halfboard.runtime.tasks import Tasks

MOST_SHOWN_EARLY = 500
"""Only so many verdicts are sent ahead of the review, since every gateway keeps them."""


class FairReviewer:
    def __init__(self, bus: Bus, pool: CoachPool, tasks: Tasks) -> None:
        self._bus = bus
        self._pool = pool
        self._tasks = tasks
        self._first_sides: dict[str, Color] = {}

    def on_side_wanted(self, seat: contracts.GameSeat) -> None:
        if seat.game in self._first_sides:
            self._first_sides[seat.game] = seat.color

    async def work(self, game_id: str, priority: Priority) -> None:
        game = await contracts.GET_ARCHIVED.call(self._bus, game_id)
        total = priority.place = len(game.record.moves)
        shown = 0

        def report(plies: list[FairPly]) -> None:
            nonlocal shown
            is_watched = priority.rank == contracts.Urgency.OPENED
            unshown = plies[shown:MOST_SHOWN_EARLY] if is_watched else []
            shown += len(unshown)
            progress = contracts.Progress(game_id, len(plies), total, True, unshown)
            self._tasks.spawn(contracts.PROGRESS.publish(self._bus, progress))

        self._first_sides[game_id] = persons_side(game.record)
        try:
            review = await self._pool.review(
                game, priority, lambda: self._first_sides[game_id], report
            )
        finally:
            del self._first_sides[game_id]
        reviewed = contracts.FairlyReviewed(game_id, review, puzzles_in(game.record, review))
        await contracts.PUT_FAIR.call(self._bus, reviewed)
