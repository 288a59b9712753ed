"""Creating, joining and listing games, and reading a game's current frame."""

from fastapi import APIRouter, Request, Response

from halfboard.http.bodies import json_response, read_json
from halfboard.protocol.frames import Frame, Wire
from halfboard.protocol.games import (
    GameOptions,
    NewGame,
    SeatAssignment,
    UnfinishedGames,
)
from halfboard.protocol.lobby import Lobby
from halfboard.protocol.rulesets import OFFERED_RULESETS, Rulesets
from halfboard.runtime.time import now_ms
from halfboard.views.game import view, viewer_of
from halfboard_gateway.context import Caller, Context, Gateway, OptionalBearer
from halfboard_gateway.http.openapi import documented
from halfboard_gateway.limits import CHALLENGES, GAMES, address_of
from halfboard_gateway.lobby.playing import playing_rows, unfinished_games

router = APIRouter(tags=["games"])


class JoinOptions(Wire, frozen=True):
    automated: bool = False


class SiteLimits(Wire, frozen=True):
    abandon_after: float


@router.post("/games", **documented(SeatAssignment, body=NewGame, status=201))
async def create_game(request: Request, caller: Caller, gateway: Gateway) -> Response:
    options = await read_json(request, NewGame)
    await gateway.limits.consume_everywhere(GAMES, caller.id)
    invited = None
    if options.invite is not None:
        # A guest is soon replaced, so their challenges count against their address.
        sender = caller.id if caller.username else address_of(request)
        await gateway.limits.consume_everywhere(CHALLENGES, sender)
        invited = await gateway.identity.people.named(options.invite)
        await gateway.challenging.require_allowed(caller, invited, options)
    seat = await gateway.seating.create(caller, options, invited.id if invited else None)
    return json_response(seat, 201)


@router.post("/games/{game_id}/join", **documented(SeatAssignment, body=JoinOptions))
async def join_game(game_id: str, request: Request, caller: Caller, gateway: Gateway) -> Response:
    options = await read_json(request, JoinOptions)
    return json_response(await gateway.seating.join(caller, game_id, automated=options.automated))


@router.post("/pairings", **documented(SeatAssignment, body=GameOptions))
async def pair(request: Request, caller: Caller, gateway: Gateway) -> Response:
    options = await read_json(request, GameOptions)
    await gateway.limits.consume_everywhere(GAMES, caller.id)
    return json_response(await gateway.pairing.pair(caller, options))


@router.get("/limits", **documented(SiteLimits))
async def get_limits(gateway: Gateway) -> Response:
    return json_response(SiteLimits(gateway.settings.abandon_after))


@router.get("/rulesets", **documented(Rulesets))
async def list_rulesets() -> Response:
    return json_response(OFFERED_RULESETS)


@router.get("/lobby", **documented(Lobby))
async def get_lobby(gateway: Gateway) -> Response:
    return json_response(await gateway.public_games.read())


@router.get("/games/{game_id}", **documented(Frame))
async def get_game(game_id: str, bearer: OptionalBearer, gateway: Gateway) -> Response:
    game = await gateway.rooms.game(game_id)
    return json_response(
        view(game, viewer_of(game, bearer.player.id if bearer else None), now_ms())
    )


@router.get("/me/playing", **documented(UnfinishedGames))
async def list_unfinished_games(caller: Caller, gateway: Gateway) -> Response:
    games = await unfinished_games(gateway.live, gateway.rooms, caller.id)
    return json_response(UnfinishedGames(playing_rows(games, caller.id)))


async def end_games_of(gateway: Context, player: str) -> None:
    for game in await unfinished_games(gateway.live, gateway.rooms, player):
        await gateway.seating.withdraw(player, game)
    await gateway.challenging.decline_all(player)
