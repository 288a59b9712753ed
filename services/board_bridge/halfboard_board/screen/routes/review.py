"""Review routes. Solo games are answered from the store, and all others relayed to the site."""

from fastapi import APIRouter, Request, Response

from halfboard.analysis.annotation import annotated
from halfboard.http.bodies import json_response, read_json
from halfboard.http.notes import read_notes
from halfboard.http.openings import openings_response
from halfboard.pgn.writer import write_game
from halfboard.protocol.frames import Wire
from halfboard.protocol.position import Position
from halfboard.protocol.review import Notes
from halfboard.records.calls import calls_of
from halfboard.records.listed_puzzle import ListedPuzzle, listed_puzzles
from halfboard.records.pgn import game_of
from halfboard.refusal import Refusal
from halfboard.runtime.errors import OperatorError
from halfboard_board.screen.context import CurrentBridge, relay, stored_game

MAX_PUZZLES_LISTED = 500

router = APIRouter()


class Puzzles(Wire, frozen=True):
    puzzles: list[ListedPuzzle]


@router.get("/games/{game_id}/record")
async def get_record(game_id: str, request: Request, bridge: CurrentBridge) -> Response:
    game = stored_game(game_id, bridge)
    return json_response(game.record) if game else await relay(request, bridge)


@router.get("/games/{game_id}/calls")
async def get_calls(game_id: str, request: Request, bridge: CurrentBridge) -> Response:
    if game := stored_game(game_id, bridge):
        return json_response({"calls": calls_of(game.record, game.details)})
    return await relay(request, bridge)


@router.get("/games/{game_id}/pgn")
async def get_pgn(
    game_id: str, request: Request, bridge: CurrentBridge, analysis: bool = False
) -> Response:
    if (game := stored_game(game_id, bridge)) is None:
        return await relay(request, bridge)
    written = game_of(game.record, game.details)
    if analysis:
        if game.artifact is None:
            raise Refusal("not_analysed", "The engine has not finished this game yet.")
        written = annotated(written, game.artifact)
    return Response(
        write_game(written),
        media_type="application/x-chess-pgn; charset=utf-8",
        headers={"Content-Disposition": f'attachment; filename="halfboard-{game_id}.pgn"'},
    )


@router.get("/games/{game_id}/analysis")
async def get_analysis(game_id: str, request: Request, bridge: CurrentBridge) -> Response:
    if (game := stored_game(game_id, bridge)) is None:
        return await relay(request, bridge)
    return (
        json_response(game.artifact)
        if game.artifact
        else json_response(bridge.analysis.progress(game_id), 202)
    )


@router.get("/games/{game_id}/notes")
async def get_notes(game_id: str, request: Request, bridge: CurrentBridge) -> Response:
    if stored_game(game_id, bridge) is None:
        return await relay(request, bridge)
    await bridge.link.refresh_notes(game_id)
    return json_response(bridge.store.games[game_id].notes)


@router.put("/games/{game_id}/notes")
async def put_notes(game_id: str, request: Request, bridge: CurrentBridge) -> Response:
    if stored_game(game_id, bridge) is None:
        return await relay(request, bridge)
    notes = await read_notes(request)
    if notes.revision != bridge.store.games[game_id].notes.revision:
        raise Refusal("stale_notes", "These notes have been changed somewhere else.")
    saved = Notes(notes.pgn, notes.revision + 1)
    bridge.store.change(game_id, notes=saved)
    return json_response(saved)


@router.post("/evaluations")
async def evaluate_position(request: Request, bridge: CurrentBridge) -> Response:
    try:
        return json_response(await bridge.positions.evaluate(await read_json(request, Position)))
    except OperatorError as problem:
        raise Refusal("unavailable", str(problem)) from None


@router.get("/me/puzzles")
async def list_puzzles(bridge: CurrentBridge) -> Response:
    games = bridge.store.newest_first()
    puzzles = [puzzle for game in games for puzzle in listed_puzzles(game.record, game.puzzles)]
    if online := await bridge.link.fetch_list("/me/puzzles", Puzzles):
        uploaded = {game.uploaded_as for game in games}
        puzzles += [puzzle for puzzle in online.puzzles if puzzle.game not in uploaded]
    return json_response(Puzzles(puzzles[:MAX_PUZZLES_LISTED]))


router.add_api_route("/openings", openings_response)
