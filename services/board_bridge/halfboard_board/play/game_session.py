"""The board following one game. It gets only the player's frames, so it can leak nothing hidden."""

import asyncio
from collections.abc import Callable

import chess

from halfboard.protocol.frames import Frame
from halfboard.rules.fen import placement
from halfboard.rules.types import side
from halfboard.runtime.tasks import Tasks
from halfboard_board.geometry import SQUARES, Place, place_name
from halfboard_board.machine.faults import Mismatch
from halfboard_board.machine.gantry import Gantry
from halfboard_board.machine.sensors import Occupancy
from halfboard_board.notices import Notices
from halfboard_board.play.connections import GameConnection
from halfboard_board.play.move_detection import MoveCandidate, detect_moves
from halfboard_board.play.piece_mover import PieceMover
from halfboard_board.play.status import BoardStatus

SENDING = BoardStatus("moving", "Sending your move…")
_OUT_OF_TURN = "A piece was moved before your turn, which does not count."


class BoardGameSession:
    def __init__(
        self,
        connection: GameConnection,
        gantry: Gantry,
        mover: PieceMover,
        notices: Notices,
        wake: Callable[[], None],
    ) -> None:
        self.frame: Frame | None = None
        self.is_sending = connection.awaits_answer
        self._connection = connection
        self._gantry = gantry
        self._mover = mover
        self._notices = notices
        self._wake = wake
        self._is_revealed = False
        self._was_in_order = False
        """Whether the pieces have stood right since this turn began. Until then none is a move."""
        self._lifted: set[Place] = set()
        self._answer: str | None = None
        self._sent = asyncio.Event()

    @property
    def is_live(self) -> bool:
        return self.frame is None or self.frame.status in ("waiting", "active")

    @property
    def can_reveal(self) -> bool:
        return not (self.frame is None or self.is_live or self._shows_all(self.frame))

    async def follow(self) -> None:
        """Follow the game until cancelled. Raises `Refusal`."""
        async with Tasks() as tasks:
            tasks.spawn(self._await_answers())
            await self._connection.listen(self._on_frame)

    def reveal(self) -> None:
        self._is_revealed = not self.is_live
        self.catch_up()

    def answer(self, uci: str) -> None:
        self._answer = uci

    def on_occupancy(self, occupied: Occupancy) -> None:
        expected = self._gantry.arrangement.occupants.keys()
        self._lifted = set() if occupied == expected else self._lifted | (expected - occupied)
        self._was_in_order |= occupied == expected

    def catch_up(self) -> None:
        if (frame := self.frame) and frame.you:
            seen = chess.Board(frame.view.board)
            own = seen.occupied_co[side(frame.you)]
            self._mover.enqueue(placement(seen, chess.BB_ALL if self._shows_all(frame) else own))
        self._wake()

    async def read_sensors(self) -> BoardStatus:
        """Look for a move made by hand, once the gantry is idle. Raises `OperatorError`."""
        gantry, frame = self._gantry, self.frame
        if not (frame and frame.status == "active" and frame.you == frame.view.to_move):
            await gantry.verify()
            return BoardStatus("ready", _waiting_message(frame))

        before, now = gantry.arrangement, await gantry.scan()
        if self._mover.is_behind:
            return BoardStatus("moving", "Moving…")
        if now is None:
            return BoardStatus(
                "ready", "Your move. Enter it on the screen, and the board makes it."
            )
        emptied = frozenset(before.occupants) - now
        if now == before.occupants.keys():
            self._lifted, self._answer, self._was_in_order = set(), None, True
            return BoardStatus("ready", "Your move, by hand or on the screen.")
        if not self._was_in_order:
            raise Mismatch(emptied, now - before.occupants.keys(), _OUT_OF_TURN)
        if len(now) < len(before.places):
            names = ", ".join(map(place_name, sorted(emptied)))
            return BoardStatus(
                "ready", f"Lifted: {names}. A taken piece goes in a free slot.", emptied
            )

        truth = chess.Board(frame.truth.fen) if frame.truth else None
        if candidates := detect_moves(before, now, self._lifted, frame.view.to_move, truth):
            return self._submit(candidates, frame)
        taken = [at for at in emptied if at < SQUARES and before.occupants[at].color != frame.you]
        if len(taken) == len(emptied) == 1 and min(now - before.occupants.keys()) >= SQUARES:
            return BoardStatus(
                "ready", f"Now take on {place_name(taken[0])}, or put it back.", emptied
            )
        await gantry.verify()
        return BoardStatus("ready", "Your move, by hand or on the screen.")

    def _submit(self, candidates: list[MoveCandidate], frame: Frame) -> BoardStatus:
        chosen = [each for each in candidates if each.move.uci() == self._answer] or candidates
        if len(chosen) > 1:
            is_one_way = len({each.move.to_square for each in chosen}) == 1
            question = "What does the pawn become?" if is_one_way else "Which move was that?"
            return BoardStatus(
                "asking", question, choices=tuple(each.move.uci() for each in chosen)
            )
        self._lifted, self._answer, self.is_sending = set(), None, True
        self._sent.set()
        # The move is stored before the pieces' places, or a crash between the two would undo it.
        with self._notices.about(BoardGameSession):
            self._connection.send(chosen[0].move, frame)
        self._gantry.set_arrangement(chosen[0].arrangement)
        return SENDING

    async def _await_answers(self) -> None:
        while True:
            while not self.is_sending:
                self._sent.clear()
                await self._sent.wait()
            await self._connection.answered()
            self.is_sending = False
            self.catch_up()  # puts the piece back if the move was refused

    def _on_frame(self, frame: Frame) -> None:
        if self.frame is None or _turn(self.frame) != _turn(frame):
            self._was_in_order = self._gantry.is_in_order
        self.frame = frame
        self._notices.withdraw(BoardGameSession)
        # While a move made by hand awaits its answer, an older frame must not undo it.
        if not (self.is_sending and frame.view.to_move == frame.you):
            self.catch_up()

    def _shows_all(self, frame: Frame) -> bool:
        return frame.ruleset.sight == "all" or self._is_revealed


def _turn(frame: Frame) -> tuple[str, int]:
    return frame.status, frame.view.ply


def _waiting_message(frame: Frame | None) -> str:
    if frame is None:
        return "Fetching the game…"
    if frame.status in ("finished", "aborted"):
        return "The game is over."
    return "Waiting for your opponent."
