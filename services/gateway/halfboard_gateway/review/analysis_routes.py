"""The engine's verdicts, a player's notes, puzzles and opening names."""

from fastapi import Request, Response

from halfboard.bus import contracts
from halfboard.http.bodies import json_response, read_json
from halfboard.http.notes import read_notes
from halfboard.http.openings import Openings, openings_response
from halfboard.protocol.analysis import Artifact, Evaluation
from halfboard.protocol.frames import Wire
from halfboard.protocol.position import Position
from halfboard.protocol.review import Notes, Pending
from halfboard.records.listed_puzzle import ListedPuzzle
from halfboard.refusal import Refusal, Unavailable
from halfboard_gateway.core.callers import Caller
from halfboard_gateway.core.context import Gateway, Given
from halfboard_gateway.core.limits import EVALUATIONS, address_of
from halfboard_gateway.core.routing import Routes, documented
from halfboard_gateway.review.archive_client import ArchiveClient

router = Routes(tags=["review"])


class Puzzles(Wire, frozen=True):
    puzzles: list[ListedPuzzle]


@router.get("/games/{game_id}/analysis", **documented(Artifact, accepted=Pending))
async def get_analysis(game_id: str, archive: Given[ArchiveClient]) -> Response:
    if artifact := await archive.ask_if_analysed(game_id, contracts.GET_ANALYSIS):
        return json_response(artifact)
    return json_response(await archive.prioritise(game_id), 202)


@router.post("/evaluations", **documented(Evaluation, body=Position))
async def evaluate_position(
    request: Request, _: Caller, gateway: Gateway, archive: Given[ArchiveClient]
) -> Response:
    gateway.limits.consume(EVALUATIONS, address_of(request))
    position = await read_json(request, Position)
    try:
        return json_response(await contracts.EVALUATE.call(gateway.bus, position))
    except Unavailable:
        if await archive.is_analysing():
            raise
        raise Refusal("unavailable", "No engine is running on this server.") from None


@router.get("/games/{game_id}/notes")
async def get_notes(game_id: str, caller: Caller, archive: Given[ArchiveClient]) -> Notes:
    whose = contracts.PlayersGame(caller.id, game_id)
    return await archive.ask(game_id, contracts.GET_NOTES, whose)


@router.put("/games/{game_id}/notes", **documented(Notes, body=Notes))
async def put_notes(
    game_id: str, request: Request, caller: Caller, archive: Given[ArchiveClient]
) -> Response:
    notes = await read_notes(request)
    new = contracts.NewNotes(caller.id, game_id, notes)
    return json_response(await archive.ask(game_id, contracts.PUT_NOTES, new))


@router.get("/me/puzzles")
async def list_puzzles(caller: Caller, gateway: Gateway) -> Puzzles:
    return Puzzles(await contracts.LIST_PUZZLES.call(gateway.bus, caller.id))


@router.get("/openings", **documented(Openings))
async def list_openings(request: Request) -> Response:
    return await openings_response(request)
