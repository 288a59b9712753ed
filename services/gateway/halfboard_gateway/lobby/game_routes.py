"""Creating, joining and listing games."""

from fastapi import Request

from halfboard.protocol.frames import Wire
from halfboard.protocol.games import GameOptions, NewGame, SeatAssignment, UnfinishedGames
from halfboard.protocol.lobby import Lobby
from halfboard_gateway.core.callers import Caller, OptionalBearer
from halfboard_gateway.core.context import Gateway, Given
from halfboard_gateway.core.limits import CHALLENGES, GAMES, address_of
from halfboard_gateway.core.routing import Body, Routes
from halfboard_gateway.lobby.challenges import OpenChallenges
from halfboard_gateway.lobby.playing import playing_rows
from halfboard_gateway.lobby.public_games import PublicGames
from halfboard_gateway.lobby.quick_pairing import QuickPairing
from halfboard_gateway.lobby.seating import Seating

router = Routes(tags=["games"])


class JoinOptions(Wire, frozen=True):
    automated: bool = False


@router.post("/games", status_code=201)
async def create_game(
    request: Request,
    caller: Caller,
    gateway: Gateway,
    challenges: Given[OpenChallenges],
    seating: Given[Seating],
    options: Body[NewGame],
) -> SeatAssignment:
    await gateway.limits.consume_everywhere(GAMES, caller.id)
    invited = None
    if options.invite is not None:
        # A guest is soon replaced, so their challenges count against their address.
        sender = caller.id if caller.username else address_of(request)
        await gateway.limits.consume_everywhere(CHALLENGES, sender)
        invited = await gateway.identity.people.named(options.invite)
        await challenges.require_allowed(caller, invited, options)
    return await seating.create(caller, options, invited.id if invited else None)


@router.post("/games/{game_id}/join")
async def join_game(
    game_id: str, caller: Caller, seating: Given[Seating], options: Body[JoinOptions]
) -> SeatAssignment:
    return await seating.join(caller, game_id, automated=options.automated)


@router.post("/pairings")
async def pair(
    caller: Caller, gateway: Gateway, pairing: Given[QuickPairing], options: Body[GameOptions]
) -> SeatAssignment:
    await gateway.limits.consume_everywhere(GAMES, caller.id)
    return await pairing.pair(caller, options)


@router.get("/lobby")
async def get_lobby(bearer: OptionalBearer, public_games: Given[PublicGames]) -> Lobby:
    return await public_games.read(bearer.player.id if bearer else None)


@router.get("/me/playing")
async def list_unfinished_games(caller: Caller, gateway: Gateway) -> UnfinishedGames:
    games = await gateway.games.unfinished(caller.id)
    return UnfinishedGames(playing_rows(games, caller.id))
