"""The machine's own routes. What comes of each is told on its socket."""

import asyncio
from contextlib import suppress
from typing import Annotated, Literal

import msgspec
from fastapi import APIRouter, Request, Response, WebSocket, WebSocketDisconnect

from halfboard.http.bodies import json_response, no_content, read_json
from halfboard.protocol.frames import Wire
from halfboard.protocol.names import read_name
from halfboard.protocol.position import Position
from halfboard.refusal import Refusal
from halfboard.runtime.tasks import Tasks
from halfboard_board.geometry import PLACES
from halfboard_board.planning.arrangement import THE_SET, Arrangement
from halfboard_board.screen.context import Board
from halfboard_board.screen.state import state_of
from halfboard_board.simulator.hand import move_by_hand

TICK_SECONDS = 0.04

router = APIRouter(prefix="/machine")

CommandRequest = Literal["stop", "resume", "done", "as-new", "leave", "take-back", "reveal"]


class Choice(Wire, frozen=True):
    move: str


class HandMove(Wire, frozen=True):
    disc: str
    place: Annotated[int, msgspec.Meta(ge=0, lt=PLACES)]


class NewLink(Wire, frozen=True):
    site: str
    name: str = ""


@router.get("")
async def get_state(board: Board) -> Response:
    return json_response(state_of(board))


@router.get("/geometry")
async def get_geometry(board: Board) -> Response:
    geometry = board.geometry
    return json_response({"squareMm": geometry.square_mm, "places": geometry.points})


@router.websocket("/ws")
async def tell_state(socket: WebSocket, board: Board) -> None:
    async def tell_changes() -> None:
        told = None
        with suppress(WebSocketDisconnect, RuntimeError):
            while True:
                if (state := state_of(board)) != told:
                    told = state
                    await socket.send_text(msgspec.json.encode(state).decode())
                await asyncio.sleep(TICK_SECONDS)

    await socket.accept()
    async with Tasks() as tasks:
        tasks.spawn(tell_changes())
        while (await socket.receive())["type"] != "websocket.disconnect":
            pass


@router.put("/position")
async def show_position(request: Request, board: Board) -> Response:
    board.attendant.show(await read_json(request, Position))
    return no_content()


@router.post("/choice")
async def choose_move(request: Request, board: Board) -> Response:
    board.attendant.answer((await read_json(request, Choice)).move)
    return no_content()


@router.post("/hand")
async def move_disc(request: Request, board: Board) -> Response:
    move = await read_json(request, HandMove)
    wood = next((wood for wood in THE_SET if wood.home == move.disc), None)
    if board.surface is None or wood is None:
        raise Refusal("not_found", "There is no such simulated piece.")
    await move_by_hand(board.surface, wood, move.place)
    return no_content()


@router.post("/link")
async def begin_link(request: Request, board: Board) -> Response:
    wish = await read_json(request, NewLink)
    await board.link.begin(wish.site, read_name(wish.name, default="Board"))
    return no_content()


@router.delete("/link")
async def end_link(board: Board) -> Response:
    if board.attendant.game_id not in (None, *board.parlour.tables):
        board.attendant.leave()
    await board.link.end()
    return no_content()


@router.post("/orders/{order}")
async def obey(order: CommandRequest, board: Board) -> Response:
    attendant = board.attendant
    table = board.parlour.tables.get(attendant.game_id or "")
    match order:
        case "stop":
            attendant.stop()
        case "resume":
            attendant.resume()
        case "done":
            attendant.take_word(as_new=False)
        case "as-new":
            attendant.take_word(as_new=True)
            if board.surface:  # a pointer would need up to 32 drags to make it true
                board.surface.lay_out(Arrangement.start())
        case "leave":
            attendant.leave()
        case "take-back" if table:
            table.take_back()
        case "reveal" if attendant.sitting:
            attendant.sitting.reveal()
        case _:
            raise Refusal("not_active", "No game that allows this is on the board.")
    return no_content()
