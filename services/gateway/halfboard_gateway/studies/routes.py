"""Making, listing, exporting and deleting studies. They are edited on their sockets."""

import asyncio

from fastapi import Request, Response

from halfboard.bus import contracts
from halfboard.http.bodies import MAX_JSON_BYTES, json_response, pgn_response, read_json
from halfboard.protocol.studies import MAX_PGN_BYTES, NewStudy, Studies, StudyId, StudysGame
from halfboard.records.archived_game import ArchivedGame
from halfboard.records.finished_game import FinishedGame
from halfboard.records.record import Record
from halfboard.refusal import NoSuchGame, Refusal
from halfboard.rules.types import Color
from halfboard.study.state import Study
from halfboard_gateway.core.callers import Caller
from halfboard_gateway.core.context import Core, Gateway, Given
from halfboard_gateway.core.limits import STUDIES, STUDY_EDITS, STUDY_LISTS, STUDY_READS, address_of
from halfboard_gateway.core.routing import Routes, documented
from halfboard_gateway.lobby.blocks import Blocks
from halfboard_gateway.review.archive_client import ArchiveClient
from halfboard_gateway.studies.invitation import invite
from halfboard_gateway.studies.kept_game import archived_game_of
from halfboard_gateway.studies.reading import copy_of, named, read_study, read_study_of_game
from halfboard_gateway.studies.store import StudyStore

# JSON may spell any one byte with six.
_MAX_BODY_BYTES = 6 * MAX_PGN_BYTES + MAX_JSON_BYTES

router = Routes(tags=["studies"])


@router.post("/studies", **documented(StudyId, body=NewStudy, status=201))
async def create_study(
    request: Request,
    caller: Caller,
    gateway: Gateway,
    archive: Given[ArchiveClient],
    studies: Given[StudyStore],
    blocks: Given[Blocks],
) -> Response:
    await gateway.limits.consume_everywhere(STUDIES, address_of(request))
    new = await read_json(request, NewStudy, _MAX_BODY_BYTES)
    if len((new.pgn or "").encode()) > MAX_PGN_BYTES:
        raise Refusal("body_too_large", f"A study begins with at most {MAX_PGN_BYTES:,} bytes.")
    if new.study is not None and new.game is None and new.pgn is None:
        created = copy_of(await studies.writer(new.study).latest())
    elif new.game is not None and new.study is None:
        game, seats = await _finished_game(gateway, archive, new.game)
        created = await asyncio.to_thread(read_study_of_game, game, seats, new.pgn)
    elif new.pgn is not None and new.study is None:
        created = await asyncio.to_thread(read_study, new.pgn)
    else:
        raise Refusal("bad_request", "Give a `game`, a `pgn` or both, or else a `study`.")
    if new.name is not None:
        created = named(created, new.name)
    if new.game and new.pgn is None and caller.id in created.seats.values():
        study_id = await studies.join_shared(caller.id, new.game, created)
        study = await studies.writer(study_id).latest()
        await _invite_opponent(gateway, blocks, study, game.record, by=caller.id)
    else:
        study_id = await studies.create(caller.id, created)
    return json_response(StudyId(study_id), 201)


@router.get("/studies/{study_id}/pgn", response_class=Response, **documented(None))
async def get_study_pgn(
    study_id: str, request: Request, gateway: Gateway, studies: Given[StudyStore]
) -> Response:
    gateway.limits.consume(STUDY_READS, address_of(request))
    return pgn_response(await studies.pgn(study_id), f"halfboard-study-{study_id}")


@router.get("/studies/{study_id}/game")
async def get_studys_game(
    study_id: str, request: Request, gateway: Gateway, studies: Given[StudyStore]
) -> StudysGame:
    gateway.limits.consume(STUDY_READS, address_of(request))
    study = await studies.writer(study_id).latest()
    return StudysGame(await archived_game_of(gateway.bus, study))


@router.delete("/studies/{study_id}")
async def delete_study(
    study_id: str, caller: Caller, gateway: Gateway, studies: Given[StudyStore]
) -> None:
    gateway.limits.consume(STUDY_EDITS, caller.id)
    await studies.delete(study_id, caller.id)


@router.get("/me/studies")
async def list_studies(caller: Caller, gateway: Gateway, studies: Given[StudyStore]) -> Studies:
    gateway.limits.consume(STUDY_LISTS, caller.id)
    return Studies(await studies.summaries(caller.id))


@router.delete("/me/studies/{study_id}")
async def leave_study(
    study_id: str, caller: Caller, gateway: Gateway, studies: Given[StudyStore]
) -> None:
    gateway.limits.consume(STUDY_EDITS, caller.id)
    await studies.leave(study_id, caller.id)


async def _invite_opponent(
    gateway: Core, blocks: Blocks, study: Study, record: Record, *, by: str
) -> None:
    """Tell the game's other player, unless they are in the study or have blocked the caller."""
    for color, player in study.seats.items():
        if player not in study.members and not await blocks.has_blocked(player, by):
            await invite(gateway.bus, record, player, color, by=by)


async def _finished_game(
    gateway: Core, archive: ArchiveClient, game_id: str
) -> tuple[ArchivedGame, dict[Color, str]]:
    """Return the game, with the ids of the people who played it here. Raises `Refusal`."""
    try:
        # The log comes first, because it has a game's end a moment before the archive.
        game = await gateway.games.game(game_id)
    except NoSuchGame:
        return await archive.ask(game_id, contracts.GET_ARCHIVED, game_id), {}
    if game.is_trimmed:  # only the archive still has its tries
        people = {color: seat.player for color, seat in game.seats.items() if not seat.bot}
        return await archive.ask(game_id, contracts.GET_ARCHIVED, game_id), people
    finished = FinishedGame.of(game)
    if finished.record is None:
        raise Refusal("not_archived", "Only a game that was played to its end can be a study.")
    return ArchivedGame(finished.record, finished.details), finished.people
