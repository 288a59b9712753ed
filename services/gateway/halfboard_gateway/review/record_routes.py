"""Finished games, from the archive."""

import asyncio
import io
from typing import Annotated

from fastapi import Query, Response

from halfboard.analysis.annotation import annotated
from halfboard.bus import contracts
from halfboard.http.bodies import pgn_response
from halfboard.pgn.game import PgnGame
from halfboard.pgn.reader import read_games
from halfboard.pgn.writer import write_game
from halfboard.protocol.analysis import Artifact
from halfboard.protocol.frames import Wire
from halfboard.protocol.games import SeatAssignment
from halfboard.records.archived_game import ArchivedGame
from halfboard.records.calls import ReviewCall, calls_of
from halfboard.records.pgn import game_of
from halfboard.records.record import Page, Record, Source
from halfboard.rules.types import Color, Mode
from halfboard_gateway.core.callers import Caller
from halfboard_gateway.core.context import Gateway, Given
from halfboard_gateway.core.routing import Routes, documented
from halfboard_gateway.review.archive_client import ArchiveClient

MAX_PAGE = 100

router = Routes(tags=["records"])


class Calls(Wire, frozen=True):
    calls: list[ReviewCall]


@router.get("/games")
async def list_finished_games(
    caller: Caller,
    gateway: Gateway,
    limit: Annotated[int, Query(ge=1, le=MAX_PAGE)] = 20,
    cursor: Annotated[str, Query(max_length=100)] = "",
    mode: Mode | None = None,
    source: Source | None = None,
    color: Color | None = None,
    outcome: contracts.Outcome | None = None,
    name: Annotated[str, Query(max_length=100, pattern="^[^\\x00]*$")] = "",
) -> Page:
    query = contracts.PageQuery(
        caller.id, limit, cursor, mode, source, color, outcome, name.strip()
    )
    return await contracts.LIST_GAMES.call(gateway.bus, query)


@router.get("/games/{game_id}/record")
async def get_record(game_id: str, archive: Given[ArchiveClient]) -> Record:
    return await archive.ask(game_id, contracts.GET_RECORD, game_id)


@router.get("/games/{game_id}/side")
async def get_side(game_id: str, caller: Caller, archive: Given[ArchiveClient]) -> SeatAssignment:
    whose = contracts.PlayersGame(caller.id, game_id)
    return await archive.ask(game_id, contracts.GET_SIDE, whose)


@router.get("/games/{game_id}/calls")
async def get_calls(game_id: str, archive: Given[ArchiveClient]) -> Calls:
    archived = await archive.ask(game_id, contracts.GET_ARCHIVED, game_id)
    calls = (
        await asyncio.to_thread(calls_of, archived.record, archived.details)
        if archived.details
        else []
    )
    return Calls(calls)


@router.get("/games/{game_id}/pgn", response_class=Response, **documented(None))
async def get_pgn(
    game_id: str, gateway: Gateway, archive: Given[ArchiveClient], analysis: bool = False
) -> Response:
    archived = await archive.ask(game_id, contracts.GET_ARCHIVED, game_id)
    artifact = await contracts.GET_ANALYSIS.call(gateway.bus, game_id) if analysis else None
    return pgn_response(await asyncio.to_thread(_pgn, archived, artifact), f"halfboard-{game_id}")


def _pgn(archived: ArchivedGame, artifact: Artifact | None) -> str:
    if archived.pgn and not artifact:
        return archived.pgn
    read = next(read_games(io.BytesIO(archived.pgn.encode()), "utf-8")) if archived.pgn else None
    game = read if isinstance(read, PgnGame) else game_of(archived.record, archived.details)
    return write_game(annotated(game, artifact) if artifact else game)
