"""The open games, and reading any game as it stands, hidden facts included."""

import asyncio
from collections.abc import Iterable
from contextlib import suppress
from itertools import islice

from cachetools import TTLCache

from halfboard.game.state import Game
from halfboard.refusal import NoSuchGame
from halfboard.stores import live
from halfboard.stores.feature import Backend
from halfboard_gateway.core.games.room import GameRoom
from halfboard_gateway.core.rooms import Rooms

READS_AT_A_TIME = 20
KEPT_FROM_VERSION = 300
"""A live game with a longer log is kept after its room closes, to save replaying it."""
KEPT_ROOMS = 100
KEPT_SECONDS = 600


class GameRooms(Rooms[str, GameRoom]):
    def __init__(self, backend: Backend) -> None:
        self._recent: TTLCache[str, GameRoom] = TTLCache(KEPT_ROOMS, KEPT_SECONDS)
        super().__init__(backend, lambda it: self._recent.pop(it, None) or GameRoom(backend, it))

    async def game(self, game_id: str) -> Game:
        """Raises `NoSuchGame` or `Unavailable`."""
        async with self.open(game_id, is_followed=False) as room:
            return room.game

    async def games(self, ids: Iterable[str]) -> list[Game]:
        """Return those that exist: a marker is written before its game's first entry."""

        async def read(game_id: str) -> Game | None:
            with suppress(NoSuchGame):
                return await self.game(game_id)
            return None

        games: list[Game] = []
        rest = iter(ids)
        while some := list(islice(rest, READS_AT_A_TIME)):
            games += filter(None, await asyncio.gather(*map(read, some)))
        return games

    async def unfinished(self, player: str) -> list[Game]:
        games = await self.games(await live.games_of(self._backend.bus, player))
        return [game for game in games if game.color_of(player) and not game.is_over]

    async def _close(self, room: GameRoom) -> None:
        if room.version > KEPT_FROM_VERSION and not room.game.is_over:
            self._recent[room.id] = room
        await super()._close(room)
