"""Finding an opponent: the lobby, challenges and blocks."""

from halfboard.bus import contracts
from halfboard.runtime.overload import OverloadDetector
from halfboard.stores.feature import Backend
from halfboard_gateway.core.context import Core, GatewayFeature, Parts
from halfboard_gateway.core.games.rooms import GameRooms
from halfboard_gateway.lobby import challenge_routes, game_routes, tables
from halfboard_gateway.lobby.blocks import Blocks
from halfboard_gateway.lobby.challenges import OpenChallenges
from halfboard_gateway.lobby.public_games import PUBLISH_SECONDS, PublicGames
from halfboard_gateway.lobby.quick_pairing import SEEKS, QuickPairing
from halfboard_gateway.lobby.quotas import GameQuotas
from halfboard_gateway.lobby.seating import Seating
from halfboard_gateway.lobby.standing_offers import StandingOffers


async def _start(core: Core, parts: Parts) -> None:
    bus, games, blocks = core.bus, core.games, parts.add(Blocks(core.database))
    quotas, overload = GameQuotas(bus, games), OverloadDetector.start(core.tasks, core.settings)
    seating = parts.add(Seating(bus, games, core.identity.names, blocks, quotas, overload))
    public_games = parts.add(PublicGames(bus, games, StandingOffers(bus, games), blocks))
    parts.add(QuickPairing(bus, public_games, games, seating))
    parts.add(OpenChallenges(bus, games, blocks))
    core.tasks.every(PUBLISH_SECONDS, public_games.publish)
    await contracts.LOBBY.subscribe(bus, public_games.on_message)
    await contracts.HOST_LEFT.subscribe(bus, public_games.on_host_left)


async def _export(backend: Backend, player: str) -> dict[str, object]:
    blocks = Blocks(backend.database)
    return {
        "blocked": list((await blocks.blocked_by(player)).values()),
        "challenges": await OpenChallenges(backend.bus, GameRooms(backend), blocks).of(player),
    }


FEATURE = GatewayFeature(
    "lobby",
    tables=[tables.blocks],
    streams=[SEEKS],
    export=_export,
    routers=[game_routes.router, challenge_routes.router],
    start=_start,
)
