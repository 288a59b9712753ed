"""Opening games, taking seats, and looking in."""

from contextlib import suppress

from fastapi import APIRouter, Request, Response

from halfboard.game.state import Game
from halfboard.game.view import view
from halfboard.http.bodies import answer, read_json
from halfboard.protocol.frames import Frame, Wire
from halfboard.protocol.games import NewGame, Place, Playing, Terms, Unfinished
from halfboard.protocol.lobby import Lobby
from halfboard.refusal import NoSuchGame
from halfboard.rules.terms import Color
from halfboard.runtime.time import now_ms
from halfboard_gateway.context import Caller, Context, Gateway, Visitor
from halfboard_gateway.http.openapi import described
from halfboard_gateway.limits import GAMES

MAX_PLAYING_LISTED = 200

router = APIRouter(tags=["games"])


class Joining(Wire, frozen=True):
    automated: bool = False


@router.post("/games", **described(Place, body=NewGame, status=201))
async def create_game(request: Request, caller: Caller, gateway: Gateway) -> Response:
    wish = await read_json(request, NewGame)
    await gateway.limits.spend_everywhere(GAMES, caller.id)
    return answer(await gateway.usher.create(caller, wish), 201)


@router.post("/games/{game_id}/join", **described(Place, body=Joining))
async def join_game(game_id: str, request: Request, caller: Caller, gateway: Gateway) -> Response:
    joining = await read_json(request, Joining)
    return answer(await gateway.usher.join(caller, game_id, automated=joining.automated))


@router.post("/pairings", **described(Place, body=Terms))
async def pair(request: Request, caller: Caller, gateway: Gateway) -> Response:
    terms = await read_json(request, Terms)
    await gateway.limits.spend_everywhere(GAMES, caller.id)
    return answer(await gateway.pairing.pair(caller, terms))


@router.get("/lobby", **described(Lobby))
async def get_lobby(gateway: Gateway) -> Response:
    return answer(gateway.noticeboard.read())


@router.get("/games/{game_id}", **described(Frame))
async def get_game(game_id: str, visitor: Visitor, gateway: Gateway) -> Response:
    game = await gateway.rooms.game(game_id)
    return answer(view(game, game.color_of(visitor.player.id if visitor else None), now_ms()))


@router.get("/me/playing", **described(Playing))
async def list_unfinished_games(caller: Caller, gateway: Gateway) -> Response:
    games = await unfinished_games(gateway, caller.id, MAX_PLAYING_LISTED)
    games.sort(key=lambda game: game.created_at, reverse=True)
    return answer(Playing([_unfinished(game, game.color_of(caller.id)) for game in games]))


async def unfinished_games(gateway: Context, player: str, most: int | None = None) -> list[Game]:
    games = []
    for game_id in sorted(await gateway.live.ids(player))[:most]:
        with suppress(NoSuchGame):
            games.append(await gateway.rooms.game(game_id))
    return [game for game in games if game.color_of(player) and not game.is_over]


def _unfinished(game: Game, color: Color | None) -> Unfinished:
    frame = view(game, color, now_ms(), after=game)
    seen = frame.view
    return Unfinished(game.id, color, frame.mode, frame.status, frame.seats, seen.to_move, seen.ply)
