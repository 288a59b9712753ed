"""Self-moving boards: linking them, sending them positions, and taking in their games."""

import asyncio

from fastapi import APIRouter, Request, Response

from halfboard.bus import contracts
from halfboard.http.bodies import answer, no_content, read_json
from halfboard.protocol.frames import Wire
from halfboard.protocol.names import read_name
from halfboard.protocol.position import Position
from halfboard.records.solo import SoloGame
from halfboard.records.solo_check import believed
from halfboard.rules.fen import read_line
from halfboard_gateway.context import Gateway, InPerson, Known
from halfboard_gateway.http.openapi import described
from halfboard_gateway.identity.boards import Link, SentPosition
from halfboard_gateway.identity.keyring import Key
from halfboard_gateway.identity.terms import public_id
from halfboard_gateway.limits import SECRETS, UPLOADS, address_of

MAX_UPLOAD_BYTES = 1024 * 1024

router = APIRouter(tags=["boards"])


class NewBoard(Wire, frozen=True):
    name: str = ""


class LinkCode(Wire, frozen=True):
    code: str


class BoardList(Wire, frozen=True):
    boards: list[Key]


class Inbox(Wire, frozen=True):
    position: SentPosition | None


class Uploaded(Wire, frozen=True):
    id: str


@router.post("/board/links", **described(Link, body=NewBoard, status=201))
async def begin_link(request: Request, gateway: Gateway) -> Response:
    name = read_name((await read_json(request, NewBoard)).name, default="Board")
    await gateway.limits.spend_everywhere(SECRETS, address_of(request))
    return answer(await gateway.registry.boards.begin_link(name), 201)


@router.get("/board/inbox", **described(Inbox))
async def get_inbox(bearer: Known, gateway: Gateway) -> Response:
    return answer(Inbox(await gateway.registry.boards.last_sent(bearer.digest)))


@router.post("/board/games", **described(Uploaded, body=SoloGame))
async def upload_game(request: Request, bearer: Known, gateway: Gateway) -> Response:
    player = bearer.player
    await gateway.limits.spend_everywhere(UPLOADS, player.id)
    claimed = await read_json(request, SoloGame, MAX_UPLOAD_BYTES)
    game = await asyncio.to_thread(
        believed, claimed, player.id, player.name, public_id(bearer.digest)
    )
    await contracts.ADD_SOLO.call(gateway.bus, contracts.Solo(player.id, game))
    return answer(Uploaded(game.record.id))


@router.post("/me/boards", **described(Key, body=LinkCode, status=201))
async def claim_board(request: Request, bearer: InPerson, gateway: Gateway) -> Response:
    code = (await read_json(request, LinkCode)).code
    await gateway.limits.spend_everywhere(SECRETS, address_of(request))
    return answer(await gateway.registry.boards.claim(bearer.player.id, code), 201)


@router.get("/me/boards", **described(BoardList))
async def list_boards(bearer: InPerson, gateway: Gateway) -> Response:
    boards = await gateway.registry.keyring.keys(bearer.player.id, "board")
    return answer(BoardList(list(boards.values())))


@router.delete("/me/boards/{board_id}", **described(None, status=204))
async def unlink_board(board_id: str, bearer: InPerson, gateway: Gateway) -> Response:
    keyring = gateway.registry.keyring
    digest = await keyring.digest_for(bearer.player.id, "board", board_id)
    await keyring.revoke(bearer.player.id, lambda each, _: each == digest)
    return no_content()


@router.put("/me/boards/{board_id}/position", **described(None, body=Position, status=204))
async def send_position(
    board_id: str, request: Request, bearer: InPerson, gateway: Gateway
) -> Response:
    digest = await gateway.registry.keyring.digest_for(bearer.player.id, "board", board_id)
    position = await read_json(request, Position)
    board = read_line(position.start_fen, position.moves)
    moves = tuple(move.uci() for move in board.move_stack)
    await gateway.registry.boards.send(digest, Position(board.root().fen(), moves))
    return no_content()
