"""The lobby's list of public games. Each gateway broadcasts those that its players are in.

These are not stored, so one disappears by itself when its host or its gateway goes. Standing offers
are added from the log.
"""

import time
from collections.abc import Iterator

from cachetools import TTLCache

from halfboard.bus import contracts
from halfboard.bus.connection import Bus
from halfboard.game.ids import new_id
from halfboard.game.state import Game
from halfboard.protocol.lobby import Lobby, PublicGame
from halfboard.records.record import to_datetime
from halfboard.runtime.time import now_ms
from halfboard.views.game import view
from halfboard_gateway.core.games.rooms import GameRooms
from halfboard_gateway.lobby.standing_offers import StandingOffers

PUBLISH_SECONDS = 1
STALE_SECONDS = 3.5
ARRIVAL_SECONDS = 10
"""How long a new challenge counts as open while its host has not yet connected."""
MAX_CHALLENGES = 100
MAX_LIVE = 30


class PublicGames:
    def __init__(self, bus: Bus, rooms: GameRooms, offers: StandingOffers) -> None:
        self._bus = bus
        self._rooms = rooms
        self._offers = offers
        self._me = new_id()
        self._by_gateway: dict[str, tuple[float, Lobby]] = {}
        self._deserted: TTLCache[str, None] = TTLCache(10_000, ARRIVAL_SECONDS)

    async def publish(self) -> None:
        attended = (room.game for room in self._rooms.open_rooms.values() if room.connected)
        games = sorted((it for it in attended if it.public), key=lambda game: game.created_at)
        waiting = [game for game in games if game.status == "waiting" and not game.invited]
        active = [game for game in games if game.status == "active"][-MAX_LIVE:]
        lobby = Lobby(list(map(lobby_row, waiting[:MAX_CHALLENGES])), list(map(lobby_row, active)))
        await contracts.LOBBY.publish(self._bus, contracts.LobbyPart(self._me, lobby))

    def on_message(self, part: contracts.LobbyPart) -> None:
        now = time.monotonic()
        self._by_gateway = {g: heard for g, heard in self._by_gateway.items() if heard[0] > now}
        self._by_gateway[part.gateway] = now + STALE_SECONDS, part.lobby
        for game in part.lobby.challenges:
            self._deserted.pop(game.id, None)

    def on_host_left(self, game_id: str) -> None:
        self._deserted[game_id] = None

    def is_deserted(self, game_id: str) -> bool:
        """Return whether the host has just left, and no gateway has listed the game since."""
        return game_id in self._deserted

    async def read(self) -> Lobby:
        """Return the oldest challenges, with present hosts' first, and the newest games."""
        offers = await self._offers.read()
        live = {game.id: game for part in self._parts() for game in part.live}
        waiting = {game.id: game for part in self._parts() for game in part.challenges}
        challenges = [
            g for g in waiting.values() if g.id not in live and not self.is_deserted(g.id)
        ]
        unattended = [lobby_row(g) for g in offers if g.id not in live and g.id not in waiting]
        return Lobby(
            [*sorted(challenges, key=_age), *sorted(unattended, key=_age)][:MAX_CHALLENGES],
            sorted(live.values(), key=_age, reverse=True)[:MAX_LIVE],
        )

    def _parts(self) -> Iterator[Lobby]:
        return (part for until, part in self._by_gateway.values() if until > time.monotonic())


def lobby_row(game: Game) -> PublicGame:
    seen = view(game, None, now_ms(), after=game)
    return PublicGame(
        game.id,
        seen.mode,
        seen.rules,
        seen.rated,
        seen.clock,
        seen.seats,
        seen.view.ply,
        to_datetime(game.created_at),
        seen.custom_start,
        seen.watch,
        seen.invited,
    )


def _age(game: PublicGame) -> str:
    return f"{game.created_at:%Y%m%d%H%M%S%f}"
