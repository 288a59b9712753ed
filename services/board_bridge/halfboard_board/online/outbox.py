"""Moves made by hand that the site has not answered. They outlast a restart or another game."""

import asyncio
import math

import chess

from halfboard.client.seat import Seat
from halfboard.refusal import Refusal
from halfboard.runtime.tasks import Tasks
from halfboard_board.notices import Notices
from halfboard_board.saved_state import SavedState, UnsentMove

_UNLINKED = "The board was unlinked from the site."


class Outbox:
    """It holds at most one move for each game, and sends it until the site answers."""

    def __init__(self, saved_state: SavedState, tasks: Tasks, notices: Notices) -> None:
        self._saved_state = saved_state
        self._tasks = tasks
        self._notices = notices
        self._deliveries: dict[str, asyncio.Task[object]] = {}
        self._answered_at: dict[str, int] = {}
        self._unplayed: set[str] = set()

    def resume(self) -> None:
        """Go on sending what the last run left."""
        for move in self._moves:
            self._begin(move)

    def add(self, move: UnsentMove) -> None:
        """Store the move and begin to send it. Raises `Refusal`, and then sends nothing."""
        try:
            self._saved_state.update(unsent=(*self._moves, move))
        except Refusal:
            self._remove(move)
            raise
        self._notices.withdraw((Outbox, move.game))
        self._answered_at.pop(move.game, None)
        self._begin(move)

    def has_move_in(self, game: str) -> bool:
        return any(move.game == game for move in self._moves)

    async def answer_in(self, game: str) -> int | None:
        """Wait until no move of that game is left. Return the ply of the site's answer, if any."""
        if delivery := self._deliveries.get(game):
            await asyncio.wait([delivery])
        return self._answered_at.pop(game, None)

    def reminders(self, on_the_board: str | None) -> list[str]:
        """Return a line for each move that waits in a game which the board has left."""
        return [
            f"Your move against {move.opponent} is kept, and will be sent when the site is back."
            for move in self._moves
            if move.game != on_the_board
        ]

    def withdraw_notices(self) -> None:
        while self._unplayed:
            self._notices.withdraw((Outbox, self._unplayed.pop()))

    def give_up(self) -> None:
        """Drop every move, and say so, because the board is being unlinked."""
        for move in self._moves:
            self._deliveries.pop(move.game).cancel()
            self._report(move, _UNLINKED)
            self._remove(move)

    @property
    def _moves(self) -> tuple[UnsentMove, ...]:
        return self._saved_state.values.unsent

    def _begin(self, move: UnsentMove) -> None:
        self._deliveries[move.game] = self._tasks.spawn(self._deliver(move))

    async def _deliver(self, move: UnsentMove) -> None:
        saved = self._saved_state.values
        try:
            if not (saved.site and saved.token):
                raise Refusal("unauthorized", _UNLINKED)
            async with Seat(saved.site, move.game, saved.token, patience=math.inf) as seat:
                tried = chess.Move.from_uci(move.uci)
                answer = await seat.commit(tried, ply=move.ply, command_id=move.id)
        except Refusal as refusal:
            self._report(move, _UNLINKED if refusal.code == "unauthorized" else refusal.message)
        else:
            self._answered_at[move.game] = answer.view.ply
            # On the board, the piece goes back and the moderator says why.
            if answer.view.ply == move.ply and self._saved_state.values.game != move.game:
                self._report(move, "Open that game to hear the moderator.")
        del self._deliveries[move.game]
        self._remove(move)

    def _report(self, move: UnsentMove, cause: str) -> None:
        self._unplayed.add(move.game)
        text = f"Your move against {move.opponent} was not played. {cause}"
        self._notices.post((Outbox, move.game), text)

    def _remove(self, move: UnsentMove) -> None:
        # If this cannot be stored, the next run sends the move again, and its id makes that safe.
        with self._notices.about(SavedState):
            self._saved_state.update(unsent=tuple(each for each in self._moves if each != move))
