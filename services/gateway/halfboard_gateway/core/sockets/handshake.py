"""How every socket is opened, learns who is at its other end, and is closed."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import nullcontext, suppress

from fastapi import WebSocket, WebSocketDisconnect
from fastapi.security.utils import get_authorization_scheme_param

from halfboard.protocol.frames import ErrorFrame
from halfboard.refusal import Code, Refusal
from halfboard.runtime.tasks import task_group
from halfboard_gateway.core.context import Core
from halfboard_gateway.core.limits import Limits, address_of
from halfboard_gateway.core.rooms import encode
from halfboard_gateway.core.sockets.connection import Connection, NoHello
from halfboard_gateway.core.sockets.outbox import FellBehind, Outbox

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

Talk = Callable[[Connection], Awaitable[object]]


async def serve_socket(socket: WebSocket, gateway: Core, talk: Talk) -> None:
    """Call `talk` after the `hello`. A `Refusal` that it raises closes the socket."""
    await socket.accept()
    try:
        limits = await _limits_for(socket, gateway)
        with limits.socket_from(address_of(socket)):
            await _run(socket, gateway, limits, talk)
    except Refusal as refusal:
        error = ErrorFrame(None, refusal.code, refusal.message)
        await _close(socket, _CLOSE_CODES.get(refusal.code, _TRY_AGAIN_LATER), error)
    except NoHello:
        await _close(socket, _NO_HELLO)
    except FellBehind:
        await _close(socket, _TOO_MUCH)
    except WebSocketDisconnect:
        pass


async def _limits_for(socket: WebSocket, gateway: Core) -> Limits:
    """Exempt the house bots, which hold thousands of sockets and send a token in the handshake."""
    _, token = get_authorization_scheme_param(socket.headers.get("authorization"))
    bearer = await gateway.identity.authenticator.identify(token)
    is_house = bearer and bearer.player.is_house
    return Limits(gateway.bus, enforced=False) if is_house else gateway.limits


async def _run(socket: WebSocket, gateway: Core, limits: Limits, talk: Talk) -> None:
    """Read and write the socket concurrently, and raise the error that stops either."""
    outbox, authenticator = Outbox(socket), gateway.identity.authenticator
    connection = Connection(socket, outbox, limits, gateway.outages)

    async def listen() -> None:
        # Catch a normal disconnect here, or its traceback would keep the game in memory.
        with suppress(WebSocketDisconnect):
            connection.token = (await connection.hello()).token
            bearer = await authenticator.identify(connection.token)
            connection.player = bearer.player.id if bearer else None
            connection.is_board = bearer is not None and bearer.kind == "board"
            with authenticator.on_revoked(bearer, connection.sign_out) if bearer else nullcontext():
                await talk(connection)
        delivery.cancel()

    # Separate tasks are faster: resuming one does not pass through all the middleware.
    with gateway.outages.while_in_touch(connection.close):
        async with task_group() as both:
            delivery = both.create_task(outbox.deliver())
            both.create_task(listen())


async def _close(socket: WebSocket, code: int, error: ErrorFrame | None = None) -> None:
    with suppress(WebSocketDisconnect, TimeoutError, RuntimeError):
        async with asyncio.timeout(CLOSING_SECONDS):
            if error:
                await socket.send_text(encode(error))
            await socket.close(code)
