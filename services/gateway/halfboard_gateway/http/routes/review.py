"""The engine's verdicts, a player's notes, puzzles and opening names."""

import asyncio
import gzip

from fastapi import APIRouter, Request, Response

from halfboard.analysis.artifact import Artifact, Evaluation, Puzzle
from halfboard.bus import contracts
from halfboard.pgn.game import MAX_GAME_BYTES
from halfboard.protocol.frames import Wire
from halfboard.refusal import Refusal
from halfboard_gateway.context import Caller, Gateway
from halfboard_gateway.http.bodies import answer, read_json
from halfboard_gateway.http.openapi import described
from halfboard_gateway.limits import EVALUATIONS, address_of
from halfboard_gateway.review.openings import Openings, packed_openings

_JSON_SWELLS_BY = 3

router = APIRouter(tags=["review"])


class Pending(Wire, frozen=True, tag="pending", tag_field="status"):
    done: int
    total: int


class Puzzles(Wire, frozen=True):
    puzzles: list[Puzzle]


@router.get("/games/{game_id}/analysis", **described(Artifact, accepted=Pending))
async def get_analysis(game_id: str, gateway: Gateway) -> Response:
    try:
        return answer(await gateway.review.ask(game_id, contracts.GET_ANALYSIS, game_id))
    except Refusal as refusal:
        if refusal.code != "not_analysed":
            raise
    progress = await gateway.review.hurry(game_id)
    return answer(Pending(progress.done, progress.total), 202)


@router.post("/evaluations", **described(Evaluation, body=contracts.Position))
async def evaluate_position(request: Request, _: Caller, gateway: Gateway) -> Response:
    gateway.limits.spend(EVALUATIONS, address_of(request))
    position = await read_json(request, contracts.Position)
    return answer(await contracts.EVALUATE.call(gateway.bus, position))


@router.get("/games/{game_id}/notes", **described(contracts.Notes))
async def get_notes(game_id: str, caller: Caller, gateway: Gateway) -> Response:
    whose = contracts.PlayersGame(caller.id, game_id)
    return answer(await gateway.review.ask(game_id, contracts.GET_NOTES, whose))


@router.put("/games/{game_id}/notes", **described(contracts.Notes, body=contracts.Notes))
async def put_notes(game_id: str, request: Request, caller: Caller, gateway: Gateway) -> Response:
    notes = await read_json(request, contracts.Notes, _JSON_SWELLS_BY * MAX_GAME_BYTES)
    text = (notes.pgn or "").encode()
    if len(text) > MAX_GAME_BYTES:
        raise Refusal("body_too_large", f"Notes have at most {MAX_GAME_BYTES:,} bytes.")
    if b"\0" in text:
        raise Refusal("bad_request", "Notes cannot hold the character NUL.")
    new = contracts.NewNotes(caller.id, game_id, notes)
    return answer(await gateway.review.ask(game_id, contracts.PUT_NOTES, new))


@router.get("/me/puzzles", **described(Puzzles))
async def list_puzzles(caller: Caller, gateway: Gateway) -> Response:
    return answer(Puzzles(await contracts.LIST_PUZZLES.call(gateway.bus, caller.id)))


@router.get("/openings", **described(Openings))
async def list_openings(request: Request) -> Response:
    content = await asyncio.to_thread(packed_openings)
    headers = {"Cache-Control": "public, max-age=86400", "Vary": "Accept-Encoding"}
    if "gzip" in request.headers.get("accept-encoding", ""):
        headers["Content-Encoding"] = "gzip"
    else:
        content = gzip.decompress(content)
    return Response(content, media_type="application/json", headers=headers)
