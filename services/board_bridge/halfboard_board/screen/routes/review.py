"""Reviewing: the store's games from the store, and any other from the site."""

from fastapi import APIRouter, Request, Response

from halfboard.analysis.annotation import annotated
from halfboard.http.bodies import json_response, read_json
from halfboard.http.notes import read_notes
from halfboard.http.openings import openings_response
from halfboard.pgn.writer import write_game
from halfboard.protocol.analysis import Puzzle
from halfboard.protocol.frames import Wire
from halfboard.protocol.position import Position
from halfboard.protocol.review import Notes
from halfboard.records.calls import calls_of
from halfboard.records.pgn import game_of
from halfboard.refusal import Refusal
from halfboard.runtime.errors import OperatorError
from halfboard_board.bridge import Bridge
from halfboard_board.games.store import StoredGame
from halfboard_board.screen.context import Board, from_site, relay

MAX_PUZZLES_LISTED = 500

router = APIRouter()


class Puzzles(Wire, frozen=True):
    puzzles: list[Puzzle]


@router.get("/games/{game_id}/record")
async def get_record(game_id: str, request: Request, board: Board) -> Response:
    game = _stored(game_id, board)
    return json_response(game.record) if game else await relay(request, board)


@router.get("/games/{game_id}/calls")
async def get_calls(game_id: str, request: Request, board: Board) -> Response:
    if game := _stored(game_id, board):
        return json_response({"calls": calls_of(game.record, game.details)})
    return await relay(request, board)


@router.get("/games/{game_id}/pgn")
async def get_pgn(game_id: str, request: Request, board: Board, analysis: bool = False) -> Response:
    if (game := _stored(game_id, board)) is None:
        return await relay(request, board)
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
async def get_analysis(game_id: str, request: Request, board: Board) -> Response:
    if (game := _stored(game_id, board)) is None:
        return await relay(request, board)
    return (
        json_response(game.artifact)
        if game.artifact
        else json_response(board.analyst.progress(game_id), 202)
    )


@router.get("/games/{game_id}/notes")
async def get_notes(game_id: str, request: Request, board: Board) -> Response:
    game = _stored(game_id, board)
    return json_response(game.notes) if game else await relay(request, board)


@router.put("/games/{game_id}/notes")
async def put_notes(game_id: str, request: Request, board: Board) -> Response:
    if _stored(game_id, board) is None:
        return await relay(request, board)
    notes = await read_notes(request)
    if notes.revision != board.store.games[game_id].notes.revision:
        raise Refusal("stale_notes", "These notes have been changed somewhere else.")
    saved = Notes(notes.pgn, notes.revision + 1)
    board.store.change(game_id, notes=saved)
    return json_response(saved)


@router.post("/evaluations")
async def evaluate_position(request: Request, board: Board) -> Response:
    try:
        return json_response(await board.positions.evaluate(await read_json(request, Position)))
    except OperatorError as problem:
        raise Refusal("unavailable", str(problem)) from None


@router.get("/me/puzzles")
async def list_puzzles(board: Board) -> Response:
    games = board.store.newest_first()
    puzzles = [puzzle for game in games for puzzle in game.puzzles]
    if online := await from_site(board, "/me/puzzles", Puzzles):
        uploaded = {game.uploaded_as for game in games}
        puzzles += [puzzle for puzzle in online.puzzles if puzzle.game not in uploaded]
    return json_response(Puzzles(puzzles[:MAX_PUZZLES_LISTED]))


router.add_api_route("/openings", openings_response)


def _stored(game_id: str, board: Bridge) -> StoredGame | None:
    """Return None for a game that is not the board's own."""
    game, table = board.store.games.get(game_id), board.parlour.tables.get(game_id)
    if game is None and table:
        if table.game.status == "aborted":
            raise Refusal("game_aborted", "That game was called off unplayed.")
        raise Refusal("not_archived", "A game can be reviewed once it is over.")
    return game
