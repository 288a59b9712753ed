"""Opening and closing sockets."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from fastapi import APIRouter, WebSocket, WebSocketDisconnect
from fastapi.security.utils import get_authorization_scheme_param

from halfboard.protocol.chat import RoomKind
from halfboard.protocol.frames import ErrorFrame
from halfboard.refusal import Code, Refusal
from halfboard.runtime.tasks import task_group
from halfboard_gateway.chat.store import RoomId
from halfboard_gateway.context import Context, Gateway
from halfboard_gateway.limits import Limits, address_of
from halfboard_gateway.rooms.room import encode
from halfboard_gateway.sockets.chat_session import ChatSession
from halfboard_gateway.sockets.outbox import FellBehind, Outbox
from halfboard_gateway.sockets.player_session import PlayerSession
from halfboard_gateway.sockets.reader import NoHello, Reader
from halfboard_gateway.sockets.session import GameSession
from halfboard_gateway.sockets.study_session import StudySession

CLOSING_SECONDS = 2

_NO_HELLO = 4408
_TOO_MUCH = 4429
_TRY_AGAIN_LATER = 1013
_CLOSE_CODES: dict[Code, int] = {
    "unauthorized": 4401,
    "forbidden": 4403,
    "not_found": 4404,
    "rate_limited": _TOO_MUCH,
}

Session = GameSession | PlayerSession | ChatSession | StudySession
NewSession = Callable[[Reader, Outbox, Context], Session]

router = APIRouter()


@router.websocket("/games/{game_id}/ws")
async def game_socket(socket: WebSocket, game_id: str, gateway: Gateway) -> None:
    await _serve(socket, gateway, partial(GameSession, game_id))


@router.websocket("/me/ws")
async def player_socket(socket: WebSocket, gateway: Gateway) -> None:
    await _serve(socket, gateway, PlayerSession)


@router.websocket("/chat/{kind}/{room_id}/ws")
async def chat_socket(socket: WebSocket, kind: RoomKind, room_id: str, gateway: Gateway) -> None:
    await _serve(socket, gateway, partial(ChatSession, RoomId(kind, room_id)))


@router.websocket("/studies/{study_id}/ws")
async def study_socket(socket: WebSocket, study_id: str, gateway: Gateway) -> None:
    await _serve(socket, gateway, partial(StudySession, study_id, address_of(socket)))


async def _serve(socket: WebSocket, gateway: Context, session: NewSession) -> None:
    await socket.accept()
    try:
        limits = await _limits_for(socket, gateway)
        with limits.socket_from(address_of(socket)):
            await _run_session(socket, session, gateway, limits)
    except Refusal as refusal:
        error = ErrorFrame(None, refusal.code, refusal.message)
        await _close(socket, _CLOSE_CODES.get(refusal.code, _TRY_AGAIN_LATER), error)
    except NoHello:
        await _close(socket, _NO_HELLO)
    except FellBehind:
        await _close(socket, _TOO_MUCH)
    except WebSocketDisconnect:
        pass


async def _limits_for(socket: WebSocket, gateway: Context) -> Limits:
    """Exempt the house bots, which hold thousands of sockets and send a token in the handshake."""
    _, token = get_authorization_scheme_param(socket.headers.get("authorization"))
    bearer = await gateway.identity.authenticator.identify(token)
    is_house = bearer and bearer.player.is_house
    return Limits(gateway.bus, enforced=False) if is_house else gateway.limits


async def _run_session(
    socket: WebSocket, session: NewSession, gateway: Context, limits: Limits
) -> None:
    """Read and write the socket concurrently, and raise the error that stops either."""
    outbox = Outbox(socket)

    async def listen() -> None:
        # Catch a normal disconnect here, or its traceback would keep the game in memory.
        with suppress(WebSocketDisconnect):
            await session(Reader(socket, outbox, limits, gateway.outages), outbox, gateway).run()
        delivery.cancel()

    # Separate tasks are faster: resuming one does not pass through all the middleware.
    async with task_group() as both:
        delivery = both.create_task(outbox.deliver())
        both.create_task(listen())


async def _close(socket: WebSocket, code: int, error: ErrorFrame | None = None) -> None:
    with suppress(WebSocketDisconnect, TimeoutError, RuntimeError):
        async with asyncio.timeout(CLOSING_SECONDS):
            if error:
                await socket.send_text(encode(error))
            await socket.close(code)
