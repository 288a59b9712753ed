"""The lobby's list of public games. Each gateway broadcasts those that its players are in.

Nothing is stored, so a challenge disappears by itself when its host or its gateway goes.
"""

import time
from collections.abc import Iterator

from halfboard.bus import contracts
from halfboard.bus.connection import Bus
from halfboard.game.ids import new_id
from halfboard.game.state import Game
from halfboard.protocol.lobby import Lobby, PublicGame
from halfboard.records.record import to_datetime
from halfboard.runtime.time import now_ms
from halfboard.views.game import view
from halfboard_gateway.rooms.registry import RoomRegistry

PUBLISH_SECONDS = 1
STALE_SECONDS = 3.5
MAX_CHALLENGES = 100
MAX_LIVE = 30


class PublicGames:
    def __init__(self, bus: Bus, rooms: RoomRegistry) -> None:
        self._bus = bus
        self._rooms = rooms
        self._me = new_id()
        self._by_gateway: dict[str, tuple[float, Lobby]] = {}

    async def publish(self) -> None:
        games = sorted(self._rooms.public_games(), key=lambda game: game.created_at)
        waiting = [game for game in games if game.status == "waiting"][:MAX_CHALLENGES]
        active = [game for game in games if game.status == "active"][-MAX_LIVE:]
        lobby = Lobby(list(map(_public_game, waiting)), list(map(_public_game, active)))
        await contracts.LOBBY.publish(self._bus, contracts.LobbyPart(self._me, lobby))

    def on_message(self, part: contracts.LobbyPart) -> None:
        now = time.monotonic()
        self._by_gateway = {g: heard for g, heard in self._by_gateway.items() if heard[0] > now}
        self._by_gateway[part.gateway] = now + STALE_SECONDS, part.lobby

    def read(self) -> Lobby:
        """Return the oldest challenges, and the newest games."""
        live = {game.id: game for part in self._parts() for game in part.live}
        waiting = {game.id: game for part in self._parts() for game in part.challenges}
        challenges = [game for game in waiting.values() if game.id not in live]
        return Lobby(
            sorted(challenges, key=_age)[:MAX_CHALLENGES],
            sorted(live.values(), key=_age, reverse=True)[:MAX_LIVE],
        )

    def _parts(self) -> Iterator[Lobby]:
        return (part for until, part in self._by_gateway.values() if until > time.monotonic())


def _public_game(game: Game) -> PublicGame:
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
    )


def _age(game: PublicGame) -> str:
    return f"{game.created_at:%Y%m%d%H%M%S%f}"
