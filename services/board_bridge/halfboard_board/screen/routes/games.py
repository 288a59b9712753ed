"""Starting and listing games. Those against a bot are the board's own, and the rest the site's."""

from typing import Annotated, Literal
from urllib.parse import urlencode

import msgspec
from fastapi import APIRouter, Query, Request, Response

from halfboard.http.bodies import json_response, read_json
from halfboard.protocol.frames import Wire
from halfboard.protocol.games import NewGame, SeatAssignment, UnfinishedGame, UnfinishedGames
from halfboard.protocol.house_bots import HOUSE_BOTS
from halfboard.protocol.names import read_name
from halfboard.records.record import GameSummary, Page, Source, to_milliseconds
from halfboard.rules.types import DRAW, Color, Mode, win_for
from halfboard_board.games.table import PERSON, Table
from halfboard_board.screen.context import Board, from_site, relay

MAX_PAGE = 100

router = APIRouter()


class Naming(Wire, frozen=True):
    name: str | None = None


@router.post("/guests")
@router.patch("/me")
async def name_player(request: Request, board: Board) -> Response:
    """Whoever is at the screen is the board's one player, so the token is never looked at."""
    name = read_name((await read_json(request, Naming)).name)
    if request.method == "PATCH" or name != read_name(None):
        board.memory.keep(name=name)
    return json_response({"token": PERSON, "id": PERSON, "name": board.memory.now.name})


@router.get("/me/boards")
async def list_other_boards() -> Response:
    return json_response({"boards": []})


@router.get("/bots")
async def list_bots() -> Response:
    return json_response({"bots": list(HOUSE_BOTS.values())})


@router.post("/games")
async def create_game(request: Request, board: Board) -> Response:
    wish = await read_json(request, NewGame)
    if wish.opponent == "human":
        return await relay(request, board, msgspec.json.encode(wish))
    table = board.parlour.open(wish, board.memory.now.name)
    board.put_on_the_board(table.game.id)
    return json_response(SeatAssignment(table.game.id, table.person), 201)


@router.get("/games/{game_id}")
async def get_game(game_id: str, request: Request, board: Board) -> Response:
    table = board.parlour.tables.get(game_id)
    return json_response(table.frame(table.person)) if table else await relay(request, board)


@router.post("/games/{game_id}/join")
@router.delete("/games/{game_id}")
@router.post("/imports")
async def leave_to_the_site(request: Request, board: Board) -> Response:
    return await relay(request, board)


@router.get("/me/playing")
async def list_unfinished_games(board: Board) -> Response:
    online = await from_site(board, "/me/playing", UnfinishedGames) or UnfinishedGames([])
    return json_response(
        UnfinishedGames([*online.games, *map(_unfinished, board.parlour.unfinished())])
    )


@router.get("/games")
async def list_finished_games(
    board: Board,
    limit: Annotated[int, Query(ge=1, le=MAX_PAGE)] = 20,
    cursor: Annotated[int, Query(ge=0)] = 0,
    mode: Mode | None = None,
    source: Source | None = None,
    color: Color | None = None,
    outcome: Literal["won", "lost", "drawn"] | None = None,
    name: Annotated[str, Query(max_length=100)] = "",
) -> Response:
    """The store's games, among the site's latest page of the same kind."""
    filters = {"mode": mode, "source": source, "color": color, "outcome": outcome}
    given = {key: value for key, value in filters.items() if value}
    stored = board.store.games.values()
    games = [
        game
        for game in (each.listing for each in stored)
        if given.items() <= _traits(game).items()
        and any(name.strip().casefold() in seat.name.casefold() for seat in game.seats.values())
    ]
    query = urlencode({**given, "name": name, "limit": MAX_PAGE})
    if online := await from_site(board, f"/games?{query}", Page):
        uploaded = {game.uploaded_as for game in stored}
        games += [game for game in online.games if game.id not in uploaded]
    games.sort(key=lambda game: -(to_milliseconds(game.ended_at or game.started_at) or 0))
    end = cursor + limit
    return json_response(Page(games[cursor:end], str(end) if end < len(games) else None))


def _unfinished(table: Table) -> UnfinishedGame:
    frame = table.frame(table.person)
    seen = frame.view
    return UnfinishedGame(
        table.game.id, frame.you, frame.mode, frame.status, frame.seats, seen.to_move, seen.ply
    )


def _traits(game: GameSummary) -> dict[str, str | None]:
    is_won = game.you and game.result == win_for(game.you)
    outcome = "drawn" if game.result == DRAW else "won" if is_won else "lost"
    return {"mode": game.mode, "source": game.source, "color": game.you, "outcome": outcome}
