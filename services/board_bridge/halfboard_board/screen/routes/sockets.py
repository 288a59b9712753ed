"""The sockets of games and tournaments. Opening a game of yours puts it on the board."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import msgspec
from fastapi import APIRouter, WebSocket, WebSocketDisconnect
from msgspec.structs import replace
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import WebSocketException

from halfboard.game.ids import is_id
from halfboard.protocol.frames import ErrorFrame, Frame, Pong
from halfboard.protocol.messages import BadMessage, Hello, Ping, read_message
from halfboard.refusal import NoSuchGame, Refusal
from halfboard.runtime.tasks import Tasks
from halfboard.runtime.time import now_ms
from halfboard.views.game import view
from halfboard_board.bridge import Bridge
from halfboard_board.games.local_game import LocalGame
from halfboard_board.online.site_client import ANSWER_SECONDS, SiteClient
from halfboard_board.screen.context import CurrentBridge

NOT_FOUND = 4404

router = APIRouter()

_CLOSED = (WebSocketDisconnect, RuntimeError, WebSocketException, OSError)


@router.websocket("/games/{game_id}/ws")
async def join_game(
    socket: WebSocket, game_id: str, bridge: CurrentBridge, again: bool = False
) -> None:
    """A page that only reconnects says `again`, so that it takes the board from no other game."""

    def take_board_if_seated(message: dict[str, Any]) -> None:
        is_seated = message["type"] == "joined" and message["you"]
        if is_seated and message["status"] in ("waiting", "active"):
            _take_board(game_id, bridge)

    await socket.accept()
    if not again:
        bridge.controller.opened_last = game_id
    with suppress(*_CLOSED):
        await _next_text(socket)  # the hello, whose token is not needed: a board has one player
        if local_game := bridge.solo_games.by_id.get(game_id):
            await _serve_solo_game(local_game, socket, bridge)
        elif (site := bridge.link.site) and is_id(game_id):
            await _relay(site, f"/games/{game_id}/ws", socket, take_board_if_seated)
        else:
            await _close_as_missing(socket, NoSuchGame().message)
    with suppress(*_CLOSED):
        await socket.close()


@router.websocket("/tournaments/{tournament_id}/ws")
async def follow_tournament(socket: WebSocket, tournament_id: str, bridge: CurrentBridge) -> None:
    """The page of a finished game learns here of the player's next one."""
    await socket.accept()
    with suppress(*_CLOSED):
        await _next_text(socket)
        if (site := bridge.link.site) and is_id(tournament_id):
            await _relay(site, f"/tournaments/{tournament_id}/ws?lastGames=0", socket)
        else:
            await _close_as_missing(socket, "There is no such tournament.")
    with suppress(*_CLOSED):
        await socket.close()


async def _close_as_missing(socket: WebSocket, message: str) -> None:
    await _send(socket, ErrorFrame(None, "not_found", message))
    await socket.close(NOT_FOUND)


async def _serve_solo_game(local_game: LocalGame, socket: WebSocket, bridge: Bridge) -> None:
    outbox: asyncio.Queue[Frame | ErrorFrame | Pong] = asyncio.Queue()
    unanswered: str | None = None

    def enqueue(frame: Frame) -> None:
        nonlocal unanswered
        outbox.put_nowait(replace(frame, ack=unanswered))
        unanswered = None

    async def deliver() -> None:
        with suppress(*_CLOSED):
            while True:
                await _send(socket, await outbox.get())

    if not local_game.game.is_over:
        _take_board(local_game.game.id, bridge)
    local_game.watch(enqueue, local_game.person)
    try:
        async with Tasks() as tasks:
            tasks.spawn(deliver())
            while True:
                try:
                    message = read_message(await _next_text(socket))
                    if isinstance(message, Ping | Hello):
                        outbox.put_nowait(Pong())
                        continue
                    unanswered = message.id
                    bridge.solo_games.execute(local_game, message)
                    if unanswered is not None:
                        enqueue(
                            view(
                                local_game.game, local_game.person, now_ms(), after=local_game.game
                            )
                        )
                except Refusal as refusal:
                    ack = refusal.ack if isinstance(refusal, BadMessage) else unanswered
                    outbox.put_nowait(ErrorFrame(ack, refusal.code, refusal.message))
                    unanswered = None
    finally:
        local_game.unwatch(enqueue)


async def _relay(
    site: SiteClient,
    path: str,
    socket: WebSocket,
    overhear: Callable[[dict[str, Any]], None] = lambda _: None,
) -> None:
    """Relay the socket to the site. If either end closes, so does the other."""

    async def forward_to_screen(upstream: ClientConnection) -> None:
        with suppress(*_CLOSED):
            async for text in upstream:
                fields = msgspec.json.decode(text)
                overhear(fields)
                await _send(socket, fields)
        with suppress(*_CLOSED):
            await socket.close()

    url = f"ws{site.origin.removeprefix('http')}/api/v1{path}"
    async with (
        connect(url, proxy=None, max_size=None, open_timeout=ANSWER_SECONDS) as upstream,
        Tasks() as tasks,
    ):
        await upstream.send(msgspec.json.encode(Hello(site.token)), text=True)
        tasks.spawn(forward_to_screen(upstream))
        while True:
            await upstream.send(await _next_text(socket) or b"")


def _take_board(game_id: str, bridge: Bridge) -> None:
    if game_id == bridge.controller.opened_last:
        bridge.put_on_the_board(game_id)


async def _next_text(socket: WebSocket) -> str | None:
    event = await socket.receive()
    if event["type"] == "websocket.disconnect":
        raise WebSocketDisconnect
    return event.get("text")


async def _send(socket: WebSocket, message: object) -> None:
    await socket.send_text(msgspec.json.encode(message).decode())
