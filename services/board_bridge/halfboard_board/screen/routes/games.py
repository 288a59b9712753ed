"""Starting and listing games. Games against a bot run on the board, and all others on the site."""

from typing import Annotated, Literal
from urllib.parse import urlencode

import msgspec
from fastapi import APIRouter, Query, Request, Response

from halfboard.http.bodies import json_response, read_json
from halfboard.protocol.frames import Wire
from halfboard.protocol.games import NewGame, SeatAssignment, UnfinishedGame, UnfinishedGames
from halfboard.protocol.house_bots import HOUSE_BOTS
from halfboard.protocol.names import read_name
from halfboard.protocol.rulesets import OFFERED_RULESETS
from halfboard.records.name_search import is_found
from halfboard.records.record import GameSummary, Page, Source, to_milliseconds
from halfboard.rules.types import DRAW, Color, Mode, win_for
from halfboard_board.games.local_game import PERSON, LocalGame
from halfboard_board.screen.context import CurrentBridge, relay

MAX_PAGE = 100

router = APIRouter()


class NameChange(Wire, frozen=True):
    name: str | None = None


@router.post("/guests")
@router.patch("/me")
async def name_player(request: Request, bridge: CurrentBridge) -> Response:
    """Set the player's name. A board has only one player, so the token is ignored."""
    name = read_name((await read_json(request, NameChange)).name)
    if request.method == "PATCH" or name != read_name(None):
        bridge.saved_state.update(name=name)
    return json_response({"token": PERSON, "id": PERSON, "name": bridge.saved_state.values.name})


@router.get("/me/boards")
async def list_other_boards() -> Response:
    return json_response({"boards": []})


@router.get("/bots")
async def list_bots() -> Response:
    return json_response({"bots": list(HOUSE_BOTS.values())})


@router.get("/rulesets")
async def list_rulesets() -> Response:
    return json_response(OFFERED_RULESETS)


@router.post("/games")
async def create_game(request: Request, bridge: CurrentBridge) -> Response:
    options = await read_json(request, NewGame)
    if options.opponent == "human":
        return await relay(request, bridge, msgspec.json.encode(options))
    local_game = bridge.solo_games.create(options, bridge.saved_state.values.name)
    bridge.put_on_the_board(local_game.game.id)
    return json_response(SeatAssignment(local_game.game.id, local_game.person), 201)


@router.get("/games/{game_id}")
async def get_game(game_id: str, request: Request, bridge: CurrentBridge) -> Response:
    local_game = bridge.solo_games.by_id.get(game_id)
    return (
        json_response(local_game.frame(local_game.person))
        if local_game
        else await relay(request, bridge)
    )


@router.post("/games/{game_id}/join")
@router.get("/games/{game_id}/side")
@router.delete("/games/{game_id}")
@router.post("/imports")
@router.post("/reports")
@router.get("/players/{username}")
@router.get("/limits")
async def relay_to_site(request: Request, bridge: CurrentBridge) -> Response:
    return await relay(request, bridge)


@router.get("/me/playing")
async def list_unfinished_games(bridge: CurrentBridge) -> Response:
    online = await bridge.link.fetch_list("/me/playing", UnfinishedGames) or UnfinishedGames([])
    return json_response(
        UnfinishedGames([*online.games, *map(_unfinished, bridge.solo_games.unfinished())])
    )


@router.get("/games")
async def list_finished_games(
    bridge: CurrentBridge,
    limit: Annotated[int, Query(ge=1, le=MAX_PAGE)] = 20,
    cursor: Annotated[int, Query(ge=0)] = 0,
    mode: Mode | None = None,
    source: Source | None = None,
    color: Color | None = None,
    outcome: Literal["won", "lost", "drawn"] | None = None,
    name: Annotated[str, Query(max_length=100)] = "",
) -> Response:
    """List the stored solo games, merged with the site's latest games that match the filters."""
    filters = {"mode": mode, "source": source, "color": color, "outcome": outcome}
    given = {key: value for key, value in filters.items() if value}
    stored = bridge.store.games.values()
    games = [
        game
        for game in (each.listing for each in stored)
        if given.items() <= _traits(game).items()
        and any(is_found(seat.name, name) for seat in game.seats.values())
    ]
    query = urlencode({**given, "name": name, "limit": MAX_PAGE})
    if online := await bridge.link.fetch_list(f"/games?{query}", Page):
        uploaded = {game.uploaded_as for game in stored}
        games += [game for game in online.games if game.id not in uploaded]
    games.sort(key=lambda game: -(to_milliseconds(game.ended_at or game.started_at) or 0))
    end = cursor + limit
    return json_response(Page(games[cursor:end], str(end) if end < len(games) else None))


def _unfinished(local_game: LocalGame) -> UnfinishedGame:
    return UnfinishedGame.of(local_game.game.id, local_game.frame(local_game.person))


def _traits(game: GameSummary) -> dict[str, str | None]:
    is_won = game.you and game.result == win_for(game.you)
    outcome = "drawn" if game.result == DRAW else "won" if is_won else "lost"
    return {"mode": game.mode, "source": game.source, "color": game.you, "outcome": outcome}
