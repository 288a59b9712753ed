"""Creating, joining and listing games."""

from fastapi import APIRouter, Request, Response

from halfboard.http.bodies import json_response, read_json
from halfboard.protocol.frames import Wire
from halfboard.protocol.games import (
    GameOptions,
    NewGame,
    SeatAssignment,
    UnfinishedGames,
)
from halfboard.protocol.lobby import Lobby
from halfboard_gateway.core.callers import (
    Caller,
)
from halfboard_gateway.core.context import Gateway, Given
from halfboard_gateway.core.limits import CHALLENGES, GAMES, address_of
from halfboard_gateway.core.openapi import documented
from halfboard_gateway.lobby.challenges import OpenChallenges
from halfboard_gateway.lobby.playing import playing_rows
from halfboard_gateway.lobby.public_games import PublicGames
from halfboard_gateway.lobby.quick_pairing import QuickPairing
from halfboard_gateway.lobby.seating import Seating

router = APIRouter(tags=["games"])


class JoinOptions(Wire, frozen=True):
    automated: bool = False


@router.post("/games", **documented(SeatAssignment, body=NewGame, status=201))
async def create_game(
    request: Request,
    caller: Caller,
    gateway: Gateway,
    challenges: Given[OpenChallenges],
    seating: Given[Seating],
) -> Response:
    options = await read_json(request, NewGame)
    await gateway.limits.consume_everywhere(GAMES, caller.id)
    invited = None
    if options.invite is not None:
        # A guest is soon replaced, so their challenges count against their address.
        sender = caller.id if caller.username else address_of(request)
        await gateway.limits.consume_everywhere(CHALLENGES, sender)
        invited = await gateway.identity.people.named(options.invite)
        await challenges.require_allowed(caller, invited, options)
    seat = await seating.create(caller, options, invited.id if invited else None)
    return json_response(seat, 201)


@router.post("/games/{game_id}/join", **documented(SeatAssignment, body=JoinOptions))
async def join_game(
    game_id: str, request: Request, caller: Caller, seating: Given[Seating]
) -> Response:
    options = await read_json(request, JoinOptions)
    return json_response(await seating.join(caller, game_id, automated=options.automated))


@router.post("/pairings", **documented(SeatAssignment, body=GameOptions))
async def pair(
    request: Request, caller: Caller, gateway: Gateway, pairing: Given[QuickPairing]
) -> Response:
    options = await read_json(request, GameOptions)
    await gateway.limits.consume_everywhere(GAMES, caller.id)
    return json_response(await pairing.pair(caller, options))


@router.get("/lobby", **documented(Lobby))
async def get_lobby(public_games: Given[PublicGames]) -> Response:
    return json_response(await public_games.read())


@router.get("/me/playing", **documented(UnfinishedGames))
async def list_unfinished_games(caller: Caller, gateway: Gateway) -> Response:
    games = await gateway.games.unfinished(caller.id)
    return json_response(UnfinishedGames(playing_rows(games, caller.id)))
