"""Finished games, from the archive."""

import asyncio
import io
from typing import Annotated

from fastapi import APIRouter, Query, Response

from halfboard.analysis.annotation import annotated
from halfboard.analysis.artifact import Artifact
from halfboard.bus import contracts
from halfboard.http.bodies import answer
from halfboard.pgn.game import PgnGame
from halfboard.pgn.reader import read_games
from halfboard.pgn.writer import write_game
from halfboard.protocol.frames import Wire
from halfboard.records.calls import Spoken, calls_of
from halfboard.records.filed import Filed
from halfboard.records.pgn import game_of
from halfboard.records.record import Page, Record, Source
from halfboard.rules.terms import Color, Mode
from halfboard_gateway.context import Caller, Gateway
from halfboard_gateway.http.openapi import described

MAX_PAGE = 100

router = APIRouter(tags=["records"])


class Calls(Wire, frozen=True):
    calls: list[Spoken]


@router.get("/games", **described(Page))
async def list_finished_games(
    caller: Caller,
    gateway: Gateway,
    limit: Annotated[int, Query(ge=1, le=MAX_PAGE)] = 20,
    cursor: Annotated[str, Query(max_length=100)] = "",
    mode: Mode | None = None,
    source: Source | None = None,
    color: Color | None = None,
    outcome: contracts.Outcome | None = None,
    name: Annotated[str, Query(max_length=100, pattern=r"^[^\x00]*$")] = "",
) -> Response:
    query = contracts.PageQuery(
        caller.id, limit, cursor, mode, source, color, outcome, name.strip()
    )
    return answer(await contracts.LIST_GAMES.call(gateway.bus, query))


@router.get("/games/{game_id}/record", **described(Record))
async def get_record(game_id: str, gateway: Gateway) -> Response:
    return answer(await gateway.review.ask(game_id, contracts.GET_RECORD, game_id))


@router.get("/games/{game_id}/calls", **described(Calls))
async def get_calls(game_id: str, gateway: Gateway) -> Response:
    filed = await gateway.review.ask(game_id, contracts.GET_FILED, game_id)
    calls = await asyncio.to_thread(calls_of, filed.record, filed.details) if filed.details else []
    return answer(Calls(calls))


@router.get("/games/{game_id}/pgn", response_class=Response, **described(None))
async def get_pgn(game_id: str, gateway: Gateway, analysis: bool = False) -> Response:
    filed = await gateway.review.ask(game_id, contracts.GET_FILED, game_id)
    artifact = await contracts.GET_ANALYSIS.call(gateway.bus, game_id) if analysis else None
    return Response(
        await asyncio.to_thread(_pgn, filed, artifact),
        media_type="application/x-chess-pgn; charset=utf-8",
        headers={"Content-Disposition": f'attachment; filename="halfboard-{game_id}.pgn"'},
    )


def _pgn(filed: Filed, artifact: Artifact | None) -> str:
    if filed.pgn and not artifact:
        return filed.pgn
    read = next(read_games(io.BytesIO(filed.pgn.encode()))) if filed.pgn else None
    game = read if isinstance(read, PgnGame) else game_of(filed.record, filed.details)
    return write_game(annotated(game, artifact) if artifact else game)
