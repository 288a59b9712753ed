"""Public invitations to correspondence, which stay in the lobby while their hosts are away."""

import time
from contextlib import suppress

from halfboard.bus.connection import Bus
from halfboard.game.state import Game
from halfboard.refusal import Unavailable
from halfboard.stores import live
from halfboard_gateway.core.games.rooms import GameRooms

FRESH_SECONDS = 2
MAX_LISTED = 100


class StandingOffers:
    def __init__(self, bus: Bus, rooms: GameRooms) -> None:
        self._bus = bus
        self._rooms = rooms
        self._games: list[Game] = []
        self._fresh_until = 0.0

    async def read(self) -> list[Game]:
        """Return them as they stood a moment ago, or when NATS last answered."""
        if self._fresh_until < time.monotonic():
            self._fresh_until = time.monotonic() + FRESH_SECONDS
            with suppress(Unavailable):
                self._games = await self._still_open(await live.offers(self._bus))
        return self._games

    async def _still_open(self, oldest_first: list[str]) -> list[Game]:
        games = await self._rooms.games(oldest_first[:MAX_LISTED])
        for taken in (game for game in games if not game.is_standing_offer):
            await live.remove_offer(self._bus, taken.id)
        return [game for game in games if game.is_standing_offer]
