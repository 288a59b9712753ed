"""Middleware that checks each request's origin and rate, and adds security headers."""

from collections.abc import Set

from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from halfboard.http.errors import error_response
from halfboard.http.security import is_cross_origin, with_security_headers
from halfboard.refusal import Refusal
from halfboard_gateway.core.limits import REQUESTS, Limits, address_of


class SecurityMiddleware:
    def __init__(self, app: ASGIApp, limits: Limits, allowed_origins: Set[str]) -> None:
        self._app = app
        self._limits = limits
        self._allowed_origins = allowed_origins

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        connection = HTTPConnection(scope)
        is_foreign = is_cross_origin(connection.headers, self._allowed_origins)
        if scope["type"] == "websocket":
            await (WebSocketClose() if is_foreign else self._app)(scope, receive, send)
            return

        respond = self._app
        try:
            if is_foreign:
                raise Refusal("forbidden", "Pages of other sites may not use this server.")
            self._limits.consume(REQUESTS, address_of(connection))
        except Refusal as refusal:
            respond = error_response(refusal)
        await respond(scope, receive, with_security_headers(send))
