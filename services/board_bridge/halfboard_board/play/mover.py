"""Bringing the pieces to one position after another."""

import asyncio
from collections import deque
from collections.abc import Callable

import chess

from halfboard.runtime.errors import OperatorError
from halfboard_board.machine.gantry import Gantry
from halfboard_board.planning.planner import MAX_STEPPED_PLIES, Planner
from halfboard_board.planning.tracker import recast
from halfboard_board.play.status import Status

MOST_PIECES_IN_A_MOVE = 2


class Unbuildable(OperatorError):
    """The machine is sound, but this position is beyond the set or the geometry."""


class Mover:
    """A plan follows from the next position and from where the pieces stand, and nothing else."""

    def __init__(self, gantry: Gantry, planner: Planner, tell: Callable[[Status], None]) -> None:
        self._gantry = gantry
        self._planner = planner
        self._tell = tell
        self._ahead: deque[str] = deque()

    @property
    def is_behind(self) -> bool:
        return bool(self._ahead)

    def head_for(self, placement: str) -> None:
        """Add a position to the way. When it has grown long, go straight to its end."""
        if self._ahead and self._ahead[-1] == placement:
            return
        if len(self._ahead) > MAX_STEPPED_PLIES:
            self._ahead.clear()
        self._ahead.append(placement)

    def give_up(self) -> None:
        self._ahead.clear()

    async def advance(self) -> None:
        """Build the next position. Raises `OperatorError`."""
        gantry, planner, placement = self._gantry, self._planner, self._ahead[0]
        current = gantry.arrangement
        try:
            goal = recast(chess.BaseBoard(placement), current, planner.geometry)
            moved = sum(goal.places[wood] != at for wood, at in current.places.items())
            is_a_move = moved <= MOST_PIECES_IN_A_MOVE
            make_plan = planner.step if is_a_move else planner.set_up
            plan = await asyncio.to_thread(make_plan, current, goal)
        except OperatorError as problem:
            # Only the last position stays, to keep a hand's moves from being read against another.
            if len(self._ahead) > 1:
                self._ahead.popleft()
                return
            raise Unbuildable(str(problem)) from None

        # A hand may be quicker than the gantry, as with the rook in castling.
        is_made = await gantry.scan() == goal.occupants.keys() != current.occupants.keys()
        if plan and not (is_a_move and is_made):
            await gantry.verify()
            self._tell(Status("moving", "Moving…" if is_a_move else "Setting up the pieces…"))
            await gantry.carry_out(plan, goal)
        elif goal != current:
            gantry.note(goal)
        if self._ahead and self._ahead[0] == placement:
            self._ahead.popleft()
