"""Whether a player has a game open, at this gateway or at any other."""

from msgspec import UNSET, UnsetType

from halfboard.bus.connection import Bus
from halfboard.bus.contracts import FIND_SEATED, GameSeat
from halfboard.refusal import Unavailable
from halfboard.rules.types import Color
from halfboard.runtime.tasks import Tasks
from halfboard_gateway.core.games.rooms import GameRooms

ANSWER_SECONDS = 1


class Attendance:
    def __init__(self, bus: Bus, rooms: GameRooms) -> None:
        self._bus = bus
        self._rooms = rooms

    async def start(self, tasks: Tasks) -> None:
        await FIND_SEATED.serve(self._bus, tasks, self._answer, asks_all=True)

    async def is_connected(self, game_id: str, color: Color) -> bool:
        if self._is_here(seat := GameSeat(game_id, color)):
            return True
        try:
            await FIND_SEATED.call(self._bus, seat, timeout_seconds=ANSWER_SECONDS)
        except Unavailable:
            return False
        return True

    async def _answer(self, seat: GameSeat) -> UnsetType | None:
        return None if self._is_here(seat) else UNSET

    def _is_here(self, seat: GameSeat) -> bool:
        room = self._rooms.open_rooms.get(seat.game)
        return room is not None and seat.color in room.connected
