"""Moving the pieces through a queue of positions."""

import asyncio
from collections import deque
from collections.abc import Callable

import chess

from halfboard.runtime.errors import OperatorError
from halfboard_board.machine.gantry import Gantry
from halfboard_board.planning.piece_identity import reassign_pieces
from halfboard_board.planning.planner import MAX_STEPPED_PLIES, Planner
from halfboard_board.play.status import BoardStatus

MOST_PIECES_IN_A_MOVE = 2


class ImpossiblePosition(OperatorError):
    """The machine works, but it lacks the pieces or the room to set up this position."""


class PieceMover:
    """Each plan depends only on the next position and on where the pieces stand now."""

    def __init__(
        self, gantry: Gantry, planner: Planner, report: Callable[[BoardStatus], None]
    ) -> None:
        self._gantry = gantry
        self._planner = planner
        self._report = report
        self._queue: deque[str] = deque()

    @property
    def is_behind(self) -> bool:
        return bool(self._queue)

    def enqueue(self, placement: str) -> None:
        """Queue a position. If the queue has grown long, skip the earlier ones."""
        if self._queue and self._queue[-1] == placement:
            return
        if len(self._queue) > MAX_STEPPED_PLIES:
            self._queue.clear()
        self._queue.append(placement)

    def clear(self) -> None:
        self._queue.clear()

    async def advance(self) -> None:
        """Build the next position. Raises `OperatorError`."""
        gantry, planner, placement = self._gantry, self._planner, self._queue[0]
        current = gantry.arrangement
        try:
            goal = reassign_pieces(chess.BaseBoard(placement), current, planner.geometry)
            moved = sum(goal.places[piece] != at for piece, at in current.places.items())
            is_a_move = moved <= MOST_PIECES_IN_A_MOVE
            make_plan = planner.step if is_a_move else planner.set_up
            plan = await asyncio.to_thread(make_plan, current, goal)
        except OperatorError as problem:
            # Skip the position, unless it is the last. That one stays queued, so that a move made
            # by hand is not read against the wrong position.
            if len(self._queue) > 1:
                self._queue.popleft()
                return
            raise ImpossiblePosition(str(problem)) from None

        # The player may have made the move already, as with the rook in castling.
        is_made = await gantry.scan() == goal.occupants.keys() != current.occupants.keys()
        if plan and not (is_a_move and is_made):
            await gantry.verify()
            self._report(
                BoardStatus("moving", "Moving…" if is_a_move else "Setting up the pieces…")
            )
            await gantry.run_plan(plan, goal)
        elif goal != current:
            gantry.set_arrangement(goal)
        if self._queue and self._queue[0] == placement:
            self._queue.popleft()
