"""Importing files of games, and deleting imported games."""

from collections.abc import Iterator
from http import HTTPStatus
from typing import Annotated

from fastapi import Query, Request, Response

from halfboard.bus import contracts
from halfboard.http.bodies import json_response, read_bytes
from halfboard.http.errors import ErrorBody
from halfboard.protocol.frames import Wire
from halfboard.records.archived_game import ArchivedGame
from halfboard.records.imports.header import side_in
from halfboard.records.record import MAX_LABEL_LENGTH
from halfboard.rules.rulesets import RulesName
from halfboard.rules.types import Color
from halfboard.runtime.time import now_ms
from halfboard.text import read_encoding
from halfboard_gateway.core.callers import Caller
from halfboard_gateway.core.context import Gateway, Given
from halfboard_gateway.core.limits import IMPORTS
from halfboard_gateway.core.routing import Routes, documented
from halfboard_gateway.review.archive_client import ArchiveClient
from halfboard_gateway.review.uploads import MAX_UPLOAD_BYTES, ImportProblem, ReadingOptions

BATCH_GAMES = 50
BATCH_CHARACTERS = 100_000

router = Routes(tags=["imports"])


class Imported(Wire, frozen=True):
    games: list[str]
    added: list[str]
    """Those of `games` that the player did not have before, each once."""
    under_other_rules: int
    """How many the player has already under other rules, which they keep."""
    without_side: int
    """In how many `side` names neither player, or both."""
    problems: list[ImportProblem]


class NothingImported(ErrorBody, frozen=True):
    problems: list[ImportProblem]


@router.post("/imports", **documented(Imported, body=bytes))
async def import_games(
    request: Request,
    caller: Caller,
    gateway: Gateway,
    archive: Given[ArchiveClient],
    encoding: str = "",
    rules: RulesName | None = None,
    side: Annotated[str, Query(max_length=MAX_LABEL_LENGTH)] = "",
) -> Response:
    codec = read_encoding(encoding) if encoding else None
    await gateway.limits.consume_everywhere(IMPORTS, caller.id)
    content = await read_bytes(request, MAX_UPLOAD_BYTES)
    upload = await archive.uploads.read(content, ReadingOptions(caller.id, codec, rules))
    if not upload.games:
        first = upload.problems[0]
        cause = f"No game could be read. Line {first.line}: {first.message}"
        refusal = NothingImported("bad_pgn", cause, upload.problems)
        return json_response(refusal, HTTPStatus.UNPROCESSABLE_ENTITY)

    # Each batch is checked too, but this refuses a file before any of it is stored.
    lengths = {game.record.id: len(game.pgn or "") for game in upload.games}
    await contracts.CHECK_QUOTA.call(gateway.bus, contracts.ImportSizes(caller.id, lengths))
    listed_at = now_ms()
    sides = _sides(upload.games, side)
    new: set[str] = set()
    kept: dict[str, str] = {}
    for batch in _batches(upload.games):
        ids = [game.record.id for game in batch]
        batch_sides = {each: sides[each] for each in ids if each in sides}
        twins = {each: upload.twins[each] for each in ids}
        imports = contracts.Imports(caller.id, batch, listed_at, batch_sides, twins)
        added = await contracts.ADD_IMPORTS.call(gateway.bus, imports)
        new.update(added.new)
        kept |= added.twins
        listed_at -= len(batch)
    return json_response(
        Imported(
            [kept.get(game.record.id, game.record.id) for game in upload.games],
            added=[each for each in lengths if each in new],
            under_other_rules=len(kept),
            without_side=len(lengths) - len(sides) if side.strip() else 0,
            problems=upload.problems,
        )
    )


@router.delete("/games/{game_id}")
async def delete_import(game_id: str, caller: Caller, archive: Given[ArchiveClient]) -> None:
    whose = contracts.PlayersGame(caller.id, game_id)
    await archive.ask(game_id, contracts.DELETE_IMPORT, whose)


def _sides(games: list[ArchivedGame], side: str) -> dict[str, Color]:
    sides = {game.record.id: side_in(game.record, side) for game in games if side.strip()}
    return {game_id: color for game_id, color in sides.items() if color}


def _batches(games: list[ArchivedGame]) -> Iterator[list[ArchivedGame]]:
    """Split the games into batches that each fit into one NATS message."""
    batch: list[ArchivedGame] = []
    size = 0
    for game in games:
        length = len(game.pgn or "")
        if batch and (len(batch) == BATCH_GAMES or size + length > BATCH_CHARACTERS):
            yield batch
            batch, size = [], 0
        batch.append(game)
        size += length
    yield batch
