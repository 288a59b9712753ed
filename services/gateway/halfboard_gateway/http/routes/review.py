"""The engine's verdicts, a player's notes, puzzles and opening names."""

from typing import Any

from fastapi import APIRouter, Request, Response

from halfboard.analysis.artifact import Artifact, Evaluation, Puzzle
from halfboard.analysis.fair.artifact import FairReview
from halfboard.bus import contracts
from halfboard.bus.endpoint import Endpoint
from halfboard.http.bodies import answer, read_json
from halfboard.http.notes import read_notes
from halfboard.http.openings import Openings, answer_openings
from halfboard.protocol.frames import Wire
from halfboard.protocol.position import Position
from halfboard.protocol.review import Notes, Pending
from halfboard.refusal import Refusal
from halfboard_gateway.context import Caller, Context, Gateway
from halfboard_gateway.http.openapi import described
from halfboard_gateway.limits import EVALUATIONS, address_of

router = APIRouter(tags=["review"])


class Puzzles(Wire, frozen=True):
    puzzles: list[Puzzle]


@router.get("/games/{game_id}/analysis", **described(Artifact, accepted=Pending))
async def get_analysis(game_id: str, gateway: Gateway) -> Response:
    return await _result_or_progress(gateway, game_id, is_fair=False)


@router.get("/games/{game_id}/fair", **described(FairReview, accepted=Pending))
async def get_fair_review(game_id: str, gateway: Gateway) -> Response:
    return await _result_or_progress(gateway, game_id, is_fair=True)


@router.post("/evaluations", **described(Evaluation, body=Position))
async def evaluate_position(request: Request, _: Caller, gateway: Gateway) -> Response:
    gateway.limits.spend(EVALUATIONS, address_of(request))
    position = await read_json(request, Position)
    return answer(await contracts.EVALUATE.call(gateway.bus, position))


@router.get("/games/{game_id}/notes", **described(Notes))
async def get_notes(game_id: str, caller: Caller, gateway: Gateway) -> Response:
    whose = contracts.PlayersGame(caller.id, game_id)
    return answer(await gateway.review.ask(game_id, contracts.GET_NOTES, whose))


@router.put("/games/{game_id}/notes", **described(Notes, body=Notes))
async def put_notes(game_id: str, request: Request, caller: Caller, gateway: Gateway) -> Response:
    notes = await read_notes(request)
    new = contracts.NewNotes(caller.id, game_id, notes)
    return answer(await gateway.review.ask(game_id, contracts.PUT_NOTES, new))


@router.get("/me/puzzles", **described(Puzzles))
async def list_puzzles(caller: Caller, gateway: Gateway) -> Response:
    return answer(Puzzles(await contracts.LIST_PUZZLES.call(gateway.bus, caller.id)))


@router.get("/openings", **described(Openings))
async def list_openings(request: Request) -> Response:
    return await answer_openings(request)


async def _result_or_progress(gateway: Context, game_id: str, *, is_fair: bool) -> Response:
    endpoint: Endpoint[str, Any] = contracts.GET_FAIR if is_fair else contracts.GET_ANALYSIS
    try:
        return answer(await gateway.review.ask(game_id, endpoint, game_id))
    except Refusal as refusal:
        if refusal.code != "not_analysed":
            raise
    return answer(await gateway.review.hurry(game_id, is_fair=is_fair), 202)
