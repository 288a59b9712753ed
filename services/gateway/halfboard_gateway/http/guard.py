"""What holds for every request: its origin and rate on the way in, safe headers on the way out."""

from collections.abc import Set

from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from halfboard.http.browsers import comes_from_elsewhere, with_safe_headers
from halfboard.http.errors import refused
from halfboard.refusal import Refusal
from halfboard_gateway.limits import REQUESTS, Limits, address_of


class Guard:
    def __init__(self, app: ASGIApp, limits: Limits, allowed_origins: Set[str]) -> None:
        self._app = app
        self._limits = limits
        self._allowed_origins = allowed_origins

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        connection = HTTPConnection(scope)
        is_foreign = comes_from_elsewhere(connection.headers, self._allowed_origins)
        if scope["type"] == "websocket":
            await (WebSocketClose() if is_foreign else self._app)(scope, receive, send)
            return

        respond = self._app
        try:
            if is_foreign:
                raise Refusal("forbidden", "Pages of other sites may not use this server.")
            self._limits.spend(REQUESTS, address_of(connection))
        except Refusal as refusal:
            respond = refused(refusal)
        await respond(scope, receive, with_safe_headers(send))
