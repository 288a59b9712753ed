"""The lobby's list of public games. Each gateway broadcasts those that its players are in.

These are not stored, so one disappears by itself when its host or its gateway goes. Standing offers
are added from the log.
"""

import time
from collections.abc import Iterable, Iterator
from contextlib import suppress

from cachetools import TTLCache

from halfboard.bus import contracts
from halfboard.bus.connection import Bus
from halfboard.game.ids import new_id
from halfboard.game.state import Game
from halfboard.protocol.lobby import Lobby, PublicGame
from halfboard.records.record import to_datetime
from halfboard.refusal import Unavailable
from halfboard.runtime.time import now_ms
from halfboard.views.game import view
from halfboard_gateway.core.games.rooms import GameRooms
from halfboard_gateway.lobby.blocks import Blocks
from halfboard_gateway.lobby.standing_offers import StandingOffers

PUBLISH_SECONDS = 1
STALE_SECONDS = 3.5
ARRIVAL_SECONDS = 10
"""How long a new challenge counts as open while its host has not yet connected."""
MAX_CHALLENGES = 100
MAX_LIVE = 30


class PublicGames:
    def __init__(self, bus: Bus, rooms: GameRooms, offers: StandingOffers, blocks: Blocks) -> None:
        self._bus = bus
        self._rooms = rooms
        self._offers = offers
        self._blocks = blocks
        self._me = new_id()
        self._by_gateway: dict[str, tuple[float, contracts.LobbyPart]] = {}
        self._deserted: TTLCache[str, None] = TTLCache(10_000, ARRIVAL_SECONDS)

    async def publish(self) -> None:
        attended = (room.game for room in self._rooms.open_rooms.values() if room.connected)
        games = sorted((it for it in attended if it.public), key=lambda game: game.created_at)
        waiting = [game for game in games if game.status == "waiting" and not game.invited]
        active = [game for game in games if game.status == "active"][-MAX_LIVE:]
        del waiting[MAX_CHALLENGES:]
        lobby = Lobby(list(map(lobby_row, waiting)), list(map(lobby_row, active)))
        part = contracts.LobbyPart(self._me, lobby, _hosts_of(waiting))
        await contracts.LOBBY.publish(self._bus, part)

    def on_message(self, part: contracts.LobbyPart) -> None:
        now = time.monotonic()
        self._by_gateway = {g: heard for g, heard in self._by_gateway.items() if heard[0] > now}
        self._by_gateway[part.gateway] = now + STALE_SECONDS, part
        for game in part.lobby.challenges:
            self._deserted.pop(game.id, None)

    def on_host_left(self, game_id: str) -> None:
        self._deserted[game_id] = None

    def is_deserted(self, game_id: str) -> bool:
        """Return whether the host has just left, and no gateway has listed the game since."""
        return game_id in self._deserted

    async def read(self, player: str | None = None) -> Lobby:
        """Return the oldest challenges, with present hosts' first, and the newest games.

        A player's lobby marks their own challenges, and lacks those that a block keeps from them.
        """
        offers, parts = await self._offers.read(), list(self._parts())
        live = {game.id: game for part in parts for game in part.lobby.live}
        waiting = {game.id: game for part in parts for game in part.lobby.challenges}
        attended = [g for g in waiting.values() if g.id not in live and not self.is_deserted(g.id)]
        unattended = [lobby_row(g) for g in offers if g.id not in live and g.id not in waiting]
        oldest = [*sorted(attended, key=_age), *sorted(unattended, key=_age)][:MAX_CHALLENGES]

        hosts = _hosts_of(offers) | {g: host for part in parts for g, host in part.hosts.items()}
        hidden = await self._kept_from(player, {hosts[game.id] for game in oldest})
        return Lobby(
            [game for game in oldest if hosts[game.id] not in hidden],
            sorted(live.values(), key=_age, reverse=True)[:MAX_LIVE],
            tuple(game.id for game in oldest if hosts[game.id] == player),
        )

    async def _kept_from(self, player: str | None, hosts: set[str]) -> set[str]:
        if player and hosts:
            with suppress(Unavailable):  # games go on while the database is away
                return await self._blocks.kept_apart(player, hosts)
        return set()

    def _parts(self) -> Iterator[contracts.LobbyPart]:
        return (part for until, part in self._by_gateway.values() if until > time.monotonic())


def _hosts_of(waiting: Iterable[Game]) -> dict[str, str]:
    return {game.id: seat.player for game in waiting for seat in game.seats.values()}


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
