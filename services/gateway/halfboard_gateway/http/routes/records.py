"""Finished games, from the archive."""

from typing import Annotated

from fastapi import APIRouter, Query, Response

from halfboard.bus import contracts
from halfboard.game.ids import is_id
from halfboard.records.pgn import to_pgn
from halfboard.records.record import Page, Record
from halfboard.refusal import NoSuchGame, Refusal
from halfboard_gateway.context import Caller, Context, Gateway
from halfboard_gateway.http.bodies import answer
from halfboard_gateway.http.openapi import described

MAX_PAGE = 100

router = APIRouter(tags=["records"])


@router.get("/games", **described(Page))
async def list_finished_games(
    caller: Caller,
    gateway: Gateway,
    limit: Annotated[int, Query(ge=1, le=MAX_PAGE)] = 20,
    cursor: Annotated[str, Query(max_length=100)] = "",
) -> Response:
    query = contracts.PageQuery(caller.id, limit, cursor or None)
    return answer(await contracts.LIST_GAMES.call(gateway.bus, query))


@router.get("/games/{game_id}/record", **described(Record))
async def get_record(game_id: str, gateway: Gateway) -> Response:
    return answer(await _record(gateway, game_id))


@router.get("/games/{game_id}/pgn", response_class=Response, **described(None))
async def get_pgn(game_id: str, gateway: Gateway) -> Response:
    record = await _record(gateway, game_id)
    return Response(
        to_pgn(record),
        media_type="application/x-chess-pgn; charset=utf-8",
        headers={"Content-Disposition": f'attachment; filename="halfboard-{record.id}.pgn"'},
    )


async def _record(gateway: Context, game_id: str) -> Record:
    if not is_id(game_id):
        raise NoSuchGame
    try:
        return await contracts.GET_RECORD.call(gateway.bus, game_id)
    except Refusal as refusal:
        # Only the log can tell a game that is still to be archived from one that never will be.
        if (
            refusal.code == "not_archived"
            and (await gateway.rooms.game(game_id)).status == "aborted"
        ):
            raise Refusal(
                "game_aborted", "That game was called off, so it has no record."
            ) from None
        raise
