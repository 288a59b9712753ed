"""The public games. Each gateway tells the others of those whose players it has.

Nothing is stored, so a challenge leaves the board by itself when its host or its gateway goes.
"""

import time
from collections.abc import Iterator

from halfboard.bus import contracts
from halfboard.bus.connection import Bus
from halfboard.game.ids import new_id
from halfboard.game.state import Game
from halfboard.game.view import view
from halfboard.protocol.lobby import Listed, Lobby
from halfboard.records.record import to_moment
from halfboard.runtime.time import now_ms
from halfboard_gateway.sockets.rooms import Rooms

POST_SECONDS = 1
STALE_SECONDS = 3.5
MAX_CHALLENGES = 100
MAX_LIVE = 30


class Noticeboard:
    def __init__(self, bus: Bus, rooms: Rooms) -> None:
        self._bus = bus
        self._rooms = rooms
        self._me = new_id()
        self._heard: dict[str, tuple[float, Lobby]] = {}

    async def post(self) -> None:
        games = sorted(self._rooms.public_games(), key=lambda game: game.created_at)
        waiting = [game for game in games if game.status == "waiting"][:MAX_CHALLENGES]
        active = [game for game in games if game.status == "active"][-MAX_LIVE:]
        lobby = Lobby(list(map(_listed, waiting)), list(map(_listed, active)))
        await contracts.LOBBY.tell(self._bus, contracts.LobbyPart(self._me, lobby))

    def hear(self, part: contracts.LobbyPart) -> None:
        now = time.monotonic()
        self._heard = {g: heard for g, heard in self._heard.items() if heard[0] > now}
        self._heard[part.gateway] = now + STALE_SECONDS, part.lobby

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
        return (part for until, part in self._heard.values() if until > time.monotonic())


def _listed(game: Game) -> Listed:
    seen = view(game, None, now_ms(), after=game)
    return Listed(
        game.id,
        seen.mode,
        seen.rules,
        seen.rated,
        seen.clock,
        seen.seats,
        seen.view.ply,
        to_moment(game.created_at),
    )


def _age(game: Listed) -> str:
    return f"{game.created_at:%Y%m%d%H%M%S%f}"
