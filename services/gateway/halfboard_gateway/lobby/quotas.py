"""How many challenges, standing offers and games of days a player can have open."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from halfboard.bus import lease
from halfboard.bus.connection import Bus
from halfboard.protocol.games import NewGame
from halfboard.refusal import Refusal
from halfboard.stores import live
from halfboard_gateway.core.games.rooms import GameRooms

MAX_UNFINISHED_GAMES = 1000
MAX_STANDING_OFFERS = 5
MAX_CHALLENGES_TO_ONE_PLAYER = 10


class GameQuotas:
    def __init__(self, bus: Bus, rooms: GameRooms) -> None:
        self._bus = bus
        self._rooms = rooms

    @asynccontextmanager
    async def room_for(
        self, host: str, options: NewGame, invited: str | None
    ) -> AsyncIterator[None]:
        """Raise `Refusal`, or make the host's other requests wait until the game is created.

        Other games end or expire within a day, so the rate of new games is their limit.
        """
        is_correspondence = options.control and options.control.is_per_move
        if not (invited or is_correspondence):
            yield
            return
        async with lease.holding(self._bus, f"new-game-{host}"):
            own = await live.games_of(self._bus, host)
            if len(own) >= MAX_UNFINISHED_GAMES:
                message = f"You have {MAX_UNFINISHED_GAMES:,} unfinished games. Finish some first."
                raise Refusal("quota_exceeded", message)
            if invited:
                await self._require_room_for_challenge(own, invited)
            elif options.public and options.opponent == "human":
                await self._require_room_for_offer(own)
            yield

    async def _require_room_for_challenge(self, own: set[str], invited: str) -> None:
        received = await live.invitations_to(self._bus, invited)
        if len(received) >= MAX_UNFINISHED_GAMES:
            raise Refusal("too_many_challenges", "That player has too many challenges and games.")
        games = await self._rooms.games(own & received)
        if sum(game.status == "waiting" for game in games) >= MAX_CHALLENGES_TO_ONE_PLAYER:
            raise Refusal(
                "too_many_challenges",
                f"That player has {MAX_CHALLENGES_TO_ONE_PLAYER} challenges of yours to answer "
                "already.",
            )

    async def _require_room_for_offer(self, own: set[str]) -> None:
        games = await self._rooms.games(own.intersection(await live.offers(self._bus)))
        if sum(game.is_standing_offer for game in games) >= MAX_STANDING_OFFERS:
            raise Refusal(
                "too_many_challenges",
                f"You have {MAX_STANDING_OFFERS} games of days in the lobby. Call one off first.",
            )
