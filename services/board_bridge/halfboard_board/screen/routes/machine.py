"""Routes that control the machine. Their effects are reported on the machine's socket."""

import asyncio
from contextlib import suppress
from typing import Annotated, Literal

import msgspec
from fastapi import APIRouter, Request, Response, WebSocket, WebSocketDisconnect

from halfboard.game.commands import Act
from halfboard.http.bodies import json_response, no_content, read_json
from halfboard.protocol.frames import Pong, Wire
from halfboard.protocol.names import read_name
from halfboard.protocol.position import Position
from halfboard.refusal import Refusal
from halfboard.runtime.tasks import Tasks
from halfboard_board.geometry import PLACES
from halfboard_board.planning.arrangement import ALL_PIECES, Arrangement
from halfboard_board.screen.context import CurrentBridge
from halfboard_board.screen.state import GeometryView, state_of
from halfboard_board.simulator.manual_move import move_by_hand

TICK_SECONDS = 0.04

router = APIRouter(prefix="/machine")

Order = Literal["stop", "resume", "done", "as-new", "leave", "take-back", "reveal"]


class Choice(Wire, frozen=True):
    move: str


class HandMove(Wire, frozen=True):
    disc: str
    place: Annotated[int, msgspec.Meta(ge=0, lt=PLACES)]


class NewLink(Wire, frozen=True):
    site: str
    name: str = ""


@router.get("")
async def get_state(bridge: CurrentBridge) -> Response:
    return json_response(state_of(bridge))


@router.get("/geometry")
async def get_geometry(bridge: CurrentBridge) -> Response:
    geometry = bridge.geometry
    return json_response(GeometryView(geometry.square_mm, geometry.points))


@router.websocket("/ws")
async def stream_state(socket: WebSocket, bridge: CurrentBridge) -> None:
    async def send_changes() -> None:
        previous = None
        with suppress(WebSocketDisconnect, RuntimeError):
            while True:
                if (state := state_of(bridge)) != previous:
                    previous = state
                    await socket.send_text(msgspec.json.encode(state).decode())
                await asyncio.sleep(TICK_SECONDS)

    await socket.accept()
    async with Tasks() as tasks:
        tasks.spawn(send_changes())
        with suppress(WebSocketDisconnect, RuntimeError):
            while (await socket.receive())["type"] != "websocket.disconnect":
                await socket.send_text(msgspec.json.encode(Pong()).decode())


@router.put("/position")
async def show_position(request: Request, bridge: CurrentBridge) -> Response:
    bridge.controller.show(await read_json(request, Position))
    return no_content()


@router.post("/choice")
async def choose_move(request: Request, bridge: CurrentBridge) -> Response:
    bridge.controller.answer((await read_json(request, Choice)).move)
    return no_content()


@router.post("/hand")
async def move_simulated_piece(request: Request, bridge: CurrentBridge) -> Response:
    move = await read_json(request, HandMove)
    piece = next((piece for piece in ALL_PIECES if piece.home == move.disc), None)
    if bridge.surface is None or piece is None:
        raise Refusal("not_found", "There is no such simulated piece.")
    await move_by_hand(bridge.surface, piece, move.place)
    return no_content()


@router.post("/link")
async def begin_link(request: Request, bridge: CurrentBridge) -> Response:
    options = await read_json(request, NewLink)
    await bridge.link.begin(options.site, read_name(options.name, default="Board"))
    return no_content()


@router.delete("/link")
async def end_link(bridge: CurrentBridge) -> Response:
    if bridge.controller.game_id not in (None, *bridge.solo_games.by_id):
        bridge.controller.leave()
    bridge.outbox.give_up()
    await bridge.link.end()
    return no_content()


@router.post("/orders/{order}")
async def run_order(order: Order, bridge: CurrentBridge) -> Response:
    controller = bridge.controller
    local_game = bridge.solo_games.by_id.get(controller.game_id or "")
    match order:
        case "stop":
            controller.stop()
        case "resume":
            controller.resume()
        case "done":
            controller.confirm_arrangement(as_new=False)
        case "as-new":
            controller.confirm_arrangement(as_new=True)
            if bridge.surface:  # saves the user up to 32 drags in the simulator
                bridge.surface.lay_out(Arrangement.start())
        case "leave":
            controller.put_aside()
        case "take-back" if local_game:
            local_game.execute(Act(local_game.person, "takeback"))
        case "reveal" if controller.session:
            controller.session.reveal()
        case _:
            raise Refusal("not_active", "No game that allows this is on the board.")
    return no_content()
