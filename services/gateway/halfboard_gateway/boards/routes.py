"""Self-moving boards: linking them, sending them positions, and taking in their games."""

import asyncio

from fastapi import Request, Response

from halfboard.bus import contracts
from halfboard.http.bodies import json_response, read_json
from halfboard.protocol.frames import Wire
from halfboard.protocol.names import read_name
from halfboard.protocol.position import Position
from halfboard.records.solo import SoloGame
from halfboard.records.solo_validation import validated
from halfboard.rules.fen import read_line
from halfboard_gateway.boards.links import Boards, Link, SentPosition
from halfboard_gateway.core.callers import AnyBearer, SessionBearer
from halfboard_gateway.core.context import Gateway, Given
from halfboard_gateway.core.identity.tokens import TokenInfo
from halfboard_gateway.core.identity.types import public_id
from halfboard_gateway.core.limits import SIGN_INS, UPLOADS, address_of
from halfboard_gateway.core.routing import Body, Routes, documented

MAX_UPLOAD_BYTES = 1024 * 1024

router = Routes(tags=["boards"])


class NewBoard(Wire, frozen=True):
    name: str = ""


class LinkCode(Wire, frozen=True):
    code: str


class LinkToken(Wire, frozen=True):
    token: str


class BoardList(Wire, frozen=True):
    boards: list[TokenInfo]


class Inbox(Wire, frozen=True):
    position: SentPosition | None


class Uploaded(Wire, frozen=True):
    id: str


@router.post("/board/links", status_code=201)
async def begin_link(
    request: Request, gateway: Gateway, boards: Given[Boards], body: Body[NewBoard]
) -> Link:
    name = read_name(body.name, default="Board")
    await gateway.limits.consume_everywhere(SIGN_INS, address_of(request))
    return await boards.begin_link(name)


@router.post("/board/links/cancel")
async def cancel_link(boards: Given[Boards], body: Body[LinkToken]) -> None:
    await boards.cancel_link(body.token)


@router.get("/board/inbox")
async def get_inbox(bearer: AnyBearer, boards: Given[Boards]) -> Inbox:
    return Inbox(await boards.last_sent(bearer.digest))


@router.post("/board/games", **documented(Uploaded, body=SoloGame))
async def upload_game(request: Request, bearer: AnyBearer, gateway: Gateway) -> Response:
    player = bearer.player
    await gateway.limits.consume_everywhere(UPLOADS, player.id)
    claimed = await read_json(request, SoloGame, MAX_UPLOAD_BYTES)
    game = await asyncio.to_thread(
        validated, claimed, player.id, player.name, public_id(bearer.digest)
    )
    await contracts.ADD_SOLO.call(gateway.bus, contracts.Solo(player.id, game))
    return json_response(Uploaded(game.record.id))


@router.post("/me/boards", status_code=201)
async def claim_board(
    request: Request,
    bearer: SessionBearer,
    gateway: Gateway,
    boards: Given[Boards],
    body: Body[LinkCode],
) -> TokenInfo:
    code = body.code
    await gateway.limits.consume_everywhere(SIGN_INS, address_of(request))
    return await boards.claim(bearer.player.id, code)


@router.get("/me/boards")
async def list_boards(bearer: SessionBearer, gateway: Gateway) -> BoardList:
    linked = await gateway.identity.token_store.list_tokens(bearer.player.id, "board")
    return BoardList(list(linked.values()))


@router.delete("/me/boards/{board_id}")
async def unlink_board(board_id: str, bearer: SessionBearer, gateway: Gateway) -> None:
    token_store = gateway.identity.token_store
    digest = await token_store.digest_for(bearer.player.id, "board", board_id)
    await token_store.revoke(bearer.player.id, lambda each, _: each == digest)


@router.put("/me/boards/{board_id}/position")
async def send_position(
    board_id: str,
    bearer: SessionBearer,
    gateway: Gateway,
    boards: Given[Boards],
    position: Body[Position],
) -> None:
    digest = await gateway.identity.token_store.digest_for(bearer.player.id, "board", board_id)
    board = read_line(position.start_fen, position.moves)
    moves = tuple(move.uci() for move in board.move_stack)
    await boards.send(digest, Position(board.root().fen(), moves))
