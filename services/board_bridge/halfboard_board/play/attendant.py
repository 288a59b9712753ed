"""The one task that drives the gantry, and all that may be asked of it."""

import asyncio
from contextlib import suppress

import structlog

from halfboard.protocol.position import Position
from halfboard.refusal import Refusal
from halfboard.rules.fen import read_line
from halfboard.runtime.errors import OperatorError
from halfboard.runtime.tasks import Tasks
from halfboard_board.machine.faults import Mismatch
from halfboard_board.machine.gantry import Gantry
from halfboard_board.machine.sensors import Occupancy
from halfboard_board.memory import Memory
from halfboard_board.notices import Notices
from halfboard_board.planning.arrangement import Arrangement
from halfboard_board.planning.planner import MAX_STEPPED_PLIES, Planner
from halfboard_board.play.chairs import Chair
from halfboard_board.play.mover import Mover, Unbuildable
from halfboard_board.play.sitting import SENDING, Sitting
from halfboard_board.play.status import Status

LOOK_SECONDS = 1
"""Sensors that fall silent wake nobody."""

_STARTING = Status("starting", "Finding the home position…")
_IDLE = "Start a game, or follow a review."

log = structlog.get_logger()


class Attendant:
    """After a fault nothing moves until `resume`. After a mismatch, until a hand has mended it."""

    def __init__(
        self, gantry: Gantry, planner: Planner, memory: Memory, tasks: Tasks, notices: Notices
    ) -> None:
        self.status = _STARTING
        self.sitting: Sitting | None = None
        self.game_id: str | None = None
        self._gantry = gantry
        self._memory = memory
        self._tasks = tasks
        self._notices = notices
        self._mover = Mover(gantry, planner, self._tell)
        self._shown: list[str] = []
        self._woken = asyncio.Event()
        self._attending: asyncio.Task[object] | None = None
        self._turn: asyncio.Task[object] | None = None
        gantry.on_change = self._feel

    async def run(self) -> None:
        async with Tasks() as turns:
            while True:
                self._woken.clear()
                if self.status.state != "stopped":
                    self._turn = turns.spawn(self._take_turn())
                    await asyncio.wait([self._turn])
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._woken.wait(), LOOK_SECONDS)

    def sit(self, game_id: str, chair: Chair) -> None:
        if game_id != self.game_id:
            self.leave()
            sitting = Sitting(chair, self._gantry, self._mover, self._notices, self._woken.set)
            self.sitting, self.game_id = sitting, game_id
            self._attending = self._tasks.spawn(self._attend(sitting))
            with self._notices.about(Memory):
                self._memory.keep(game=game_id)

    def leave(self) -> None:
        """Let go of the game, which goes on without the board."""
        if self._attending:
            self._attending.cancel()
        self.sitting = self.game_id = self._attending = None
        self._shown = []
        self._mover.give_up()
        self._woken.set()
        with self._notices.about(Memory):
            self._memory.keep(game=None)

    def show(self, position: Position) -> None:
        """Set a position up, by its moves if the last one shown is near. Raises `Refusal`."""
        if self.sitting and self.sitting.is_live:
            raise Refusal("forbidden", "To set a position up, finish the game or put it aside.")
        board = read_line(position.start_fen, position.moves)
        line = [board.board_fen()]
        while board.move_stack:
            board.pop()
            line.insert(0, board.board_fen())
        way = _way_between(self._shown, line)
        if self.sitting:
            self.leave()
        if way is None:
            self._mover.give_up()
        for placement in way or line[-1:]:
            self._mover.head_for(placement)
        self._shown = line
        self._woken.set()

    def answer(self, uci: str) -> None:
        if self.sitting is None or uci not in self.status.choices:
            raise Refusal("bad_request", "The board is not asking about that move.")
        self.sitting.answer(uci)
        self._woken.set()

    def stop(self) -> None:
        if self._turn:
            self._turn.cancel()
        self.status = Status("stopped", "Stopped, with the magnet off. Resume when you are ready.")

    def resume(self) -> None:
        if self.status.state == "stopped":
            self.status = _STARTING
            self._woken.set()

    def take_word(self, *, as_new: bool) -> None:
        """Believe that the pieces are as for a new game, or else as the board has asked."""
        gantry = self._gantry
        if self.status.state != "mismatch":
            raise Refusal("bad_request", "The board is not waiting for a hand.")
        try:
            if as_new:
                gantry.note(Arrangement.start())
            elif carry := gantry.interrupted:
                gantry.note(gantry.arrangement.moved(carry.wood, carry.target))
        except OperatorError as problem:
            raise Refusal("not_stored", str(problem)) from None
        if self.sitting:
            self.sitting.catch_up()
        self._woken.set()

    async def _attend(self, sitting: Sitting) -> None:
        try:
            await sitting.attend()
        except Refusal as refusal:
            self._notices.post(Sitting, f"The board has left the game. {refusal.message}")
            self.leave()

    async def _take_turn(self) -> None:
        try:
            await self._gantry.recover()
            self._tell(await self._work())
        except Mismatch as mismatch:
            self._tell(Status("mismatch", str(mismatch), mismatch.missing, mismatch.extra))
        except Unbuildable as problem:
            self._tell(Status("ready", str(problem)))
        except OperatorError as problem:
            log.error(str(problem))
            self.status = Status("stopped", str(problem))

    async def _work(self) -> Status:
        while not (self.sitting and self.sitting.is_sending):
            if not self._mover.is_behind:
                return await (self.sitting.look() if self.sitting else self._look())
            await self._mover.advance()
        return SENDING

    async def _look(self) -> Status:
        await self._gantry.verify()
        return Status("ready", "The position is set up." if self._shown else _IDLE)

    def _feel(self, occupied: Occupancy) -> None:
        if self.sitting:
            self.sitting.feel(occupied)
        self._woken.set()

    def _tell(self, status: Status) -> None:
        if self.status.state != "stopped":
            self.status = status


def _way_between(shown: list[str], wanted: list[str]) -> list[str] | None:
    """Return the positions from the end of one line to the end of the other, if they are few."""
    shared = 0
    while shared < min(len(shown), len(wanted)) and shown[shared] == wanted[shared]:
        shared += 1
    way = shown[shared - 1 : -1][::-1] + wanted[shared:]
    return way if shared and len(way) <= MAX_STEPPED_PLIES else None
