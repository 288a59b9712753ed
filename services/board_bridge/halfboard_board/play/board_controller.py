"""The single task that drives the gantry, and the requests that the screen can make of it."""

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
from halfboard_board.notices import Notices
from halfboard_board.planning.arrangement import Arrangement
from halfboard_board.planning.planner import MAX_STEPPED_PLIES, Planner
from halfboard_board.play.connections import GameConnection
from halfboard_board.play.game_session import SENDING, BoardGameSession
from halfboard_board.play.piece_mover import ImpossiblePosition, PieceMover
from halfboard_board.play.status import BoardStatus
from halfboard_board.saved_state import SavedState

CHECK_SECONDS = 1
"""The board is also checked at this interval, because failed sensors send no event."""

_STARTING = BoardStatus("starting", "Finding the home position…")
_STOPPING = BoardStatus("stopped", "Stopping…")
_STOPPED = "Stopped, with the magnet off. Resume when you are ready."
_MAGNET_WARNING = "The magnet may still be on. If you cannot resume, switch the board's power off."
_IDLE = "Start a game, or follow a review."

log = structlog.get_logger()


class BoardController:
    """After a fault nothing moves until `resume`, and after a mismatch until it is fixed."""

    def __init__(
        self,
        gantry: Gantry,
        planner: Planner,
        saved_state: SavedState,
        tasks: Tasks,
        notices: Notices,
    ) -> None:
        self.status = _STARTING
        self.session: BoardGameSession | None = None
        self.game_id: str | None = None
        self.opened_last: str | None = None
        """The game that the player asked for last. The site may not have confirmed it yet."""
        self.waiting_position: Position | None = None
        """A position that the site sent during the game on the board."""
        self._gantry = gantry
        self._saved_state = saved_state
        self._tasks = tasks
        self._notices = notices
        self._mover = PieceMover(gantry, planner, self._set_status)
        self._shown_line: list[str] = []
        self._woken = asyncio.Event()
        self._following: asyncio.Task[object] | None = None
        self._step: asyncio.Task[object] | None = None
        gantry.on_change = self._on_occupancy
        gantry.on_warning = lambda warning: notices.post(Gantry, warning)

    async def run(self) -> None:
        async with Tasks() as steps:
            while True:
                self._woken.clear()
                if self.status.state != "stopped":
                    self._step = steps.spawn(self._run_step())
                    await asyncio.wait([self._step])
                if self.status is _STOPPING:
                    is_unsure = self._gantry.may_be_gripping
                    self.status = BoardStatus("stopped", _MAGNET_WARNING if is_unsure else _STOPPED)
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._woken.wait(), CHECK_SECONDS)

    def join(self, game_id: str, connection: GameConnection) -> None:
        if game_id != self.game_id:
            self.leave()
            session = BoardGameSession(
                connection, self._gantry, self._mover, self._notices, self._woken.set
            )
            self.session, self.game_id, self.opened_last = session, game_id, game_id
            self._following = self._tasks.spawn(self._follow(session))
            with self._notices.about(SavedState):
                self._saved_state.update(game=game_id)

    def leave(self) -> None:
        """Stop following the game, which goes on without the board."""
        if self._following:
            self._following.cancel()
        self.session = self.game_id = self._following = self.waiting_position = None
        self.opened_last, self._shown_line = None, []
        self._mover.clear()
        self._woken.set()
        with self._notices.about(SavedState):
            self._saved_state.update(game=None)

    def put_aside(self) -> None:
        """Leave the game, and set up the position that was waiting for that."""
        waiting = self.waiting_position
        self.leave()
        if waiting:
            self.show(waiting)

    def receive(self, position: Position) -> None:
        """Set up a position from the site. During a game it waits, even past the game's end."""
        if self.session and self.session.is_live:
            self.waiting_position = position
        else:
            self.show(position)

    def show(self, position: Position) -> None:
        """Set up a position. Raises `Refusal`.

        If it is only a few moves from the last position shown, those moves are played or undone.
        """
        if self.session and self.session.is_live:
            raise Refusal("forbidden", "To set a position up, finish the game or put it aside.")
        board = read_line(position.start_fen, position.moves)
        line = [board.board_fen()]
        while board.move_stack:
            board.pop()
            line.insert(0, board.board_fen())
        way = _positions_between(self._shown_line, line)
        if self.session:
            self.leave()
        if way is None:
            self._mover.clear()
        for placement in way or line[-1:]:
            self._mover.enqueue(placement)
        self._shown_line = line
        self._woken.set()

    def answer(self, uci: str) -> None:
        if self.session is None or uci not in self.status.choices:
            raise Refusal("bad_request", "The board is not asking about that move.")
        self.session.answer(uci)
        self._woken.set()

    def stop(self) -> None:
        # Cancelling a second time would cut the braking short.
        if self._step and not self._step.cancelling():
            self._step.cancel()
        self.status = _STOPPING
        self._woken.set()

    def resume(self) -> None:
        if self.status.state == "stopped":
            self.status = _STARTING
            self._woken.set()

    def confirm_arrangement(self, *, as_new: bool) -> None:
        """Record that the player has set the pieces up as asked, or with `as_new` for a game."""
        gantry = self._gantry
        if self.status.state != "mismatch":
            raise Refusal("bad_request", "The board is not waiting for a hand.")
        try:
            if as_new:
                gantry.set_arrangement(Arrangement.start())
            elif carry := gantry.interrupted:
                gantry.set_arrangement(gantry.arrangement.moved(carry.piece, carry.target))
        except OperatorError as problem:
            raise Refusal("not_stored", str(problem)) from None
        if self.session:
            self.session.catch_up()
        self._woken.set()

    async def _follow(self, session: BoardGameSession) -> None:
        try:
            await session.follow()
        except Refusal as refusal:
            # The link says that it has ended, and stops saying so once it is made again.
            cause = f"The board has left the game. {refusal.message}"
            self._notices.post(BoardGameSession, "" if refusal.code == "unauthorized" else cause)
            self.leave()

    async def _run_step(self) -> None:
        try:
            await self._gantry.recover()
            self._set_status(await self._work())
        except Mismatch as mismatch:
            self._set_status(
                BoardStatus("mismatch", str(mismatch), mismatch.missing, mismatch.extra)
            )
        except ImpossiblePosition as problem:
            self._set_status(BoardStatus("ready", str(problem)))
        except OperatorError as problem:
            log.error(str(problem))
            warning = f" {_MAGNET_WARNING}" if self._gantry.may_be_gripping else ""
            self.status = BoardStatus("stopped", f"{problem}{warning}")

    async def _work(self) -> BoardStatus:
        while not (self.session and self.session.is_sending):
            if not self._mover.is_behind:
                return await (self.session.read_sensors() if self.session else self._idle_status())
            await self._mover.advance()
        return SENDING

    async def _idle_status(self) -> BoardStatus:
        await self._gantry.verify()
        return BoardStatus("ready", "The position is set up." if self._shown_line else _IDLE)

    def _on_occupancy(self, occupied: Occupancy) -> None:
        if self.session:
            self.session.on_occupancy(occupied)
        self._woken.set()

    def _set_status(self, status: BoardStatus) -> None:
        if self.status.state != "stopped":
            self.status = status


def _positions_between(shown: list[str], wanted: list[str]) -> list[str] | None:
    """Return the positions from the end of `shown` to the end of `wanted`, or None if too many."""
    shared = 0
    while shared < min(len(shown), len(wanted)) and shown[shared] == wanted[shared]:
        shared += 1
    way = shown[shared - 1 : -1][::-1] + wanted[shared:]
    return way if shared and len(way) <= MAX_STEPPED_PLIES else None
