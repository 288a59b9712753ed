"""Refusing other sites' pages, since the screen has no password and moves a machine."""

import re
from collections.abc import Set

from starlette.datastructures import Headers
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from halfboard.http.errors import error_response
from halfboard.http.security import is_cross_origin, with_security_headers
from halfboard.refusal import Refusal

# Any other host name could be an attacker's, pointed at this machine by DNS rebinding.
_LOCAL_HOST = re.compile(r"([\d.]+|\[[0-9a-f:.]+\]|[\w-]+(\.local)?)(:\d+)?", re.IGNORECASE)


class LocalOnlyMiddleware:
    def __init__(self, app: ASGIApp, allowed_origins: Set[str]) -> None:
        self._app = app
        self._origins = allowed_origins
        self._hosts = {origin.partition("://")[2] for origin in allowed_origins}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        respond = self._app
        if self._is_foreign(Headers(scope=scope)):
            advice = "Open the board by its own address, or list this in HALFBOARD_ALLOWED_ORIGINS."
            is_socket = scope["type"] == "websocket"
            respond = (
                WebSocketClose() if is_socket else error_response(Refusal("forbidden", advice))
            )
        await respond(scope, receive, with_security_headers(send))

    def _is_foreign(self, headers: Headers) -> bool:
        host = headers.get("host", "")
        is_known = host in self._hosts or _LOCAL_HOST.fullmatch(host)
        return not is_known or is_cross_origin(headers, self._origins)
