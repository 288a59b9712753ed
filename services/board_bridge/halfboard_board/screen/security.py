"""Who may use the screen, which moves a machine and plays as its owner."""

import re
from collections.abc import Set

from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from halfboard.http.errors import error_response
from halfboard.http.security import is_cross_origin, with_security_headers
from halfboard.refusal import Refusal
from halfboard_board.screen.password import Password

API_ROOT = "/api/v1"
SESSION_PATH = "/machine/session"

# Any other host name could be an attacker's, pointed at this machine by DNS rebinding.
_LOCAL_HOST = re.compile(r"([\d.]+|\[[0-9a-f:.]+\]|[\w-]+(\.local)?)(:\d+)?", re.IGNORECASE)


def cookie_name(connection: HTTPConnection) -> str:
    """Browsers share cookies between a host's ports, so the name tells two boards apart."""
    port = re.search(r":(\d+)$", connection.headers.get("host", ""), re.ASCII)
    return f"halfboard_screen{port[1] if port else ''}"


def is_admitted(connection: HTTPConnection, password: Password | None) -> bool:
    cookie = connection.cookies.get(cookie_name(connection), "")
    bearer = connection.headers.get("authorization", "").partition(" ")[2]
    return password is None or password.accepts(cookie) or password.accepts(bearer)


class AccessMiddleware:
    """Refuses other sites' pages, and the API to anyone who has not given the password."""

    def __init__(self, app: ASGIApp, allowed_origins: Set[str], password: Password | None) -> None:
        self._app = app
        self._origins = allowed_origins
        self._hosts = {origin.partition("://")[2] for origin in allowed_origins}
        self._password = password

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        respond = self._app
        if refusal := self._refusal(HTTPConnection(scope)):
            respond = WebSocketClose() if scope["type"] == "websocket" else error_response(refusal)
        await respond(scope, receive, with_security_headers(send))

    def _refusal(self, connection: HTTPConnection) -> Refusal | None:
        host, path = connection.headers.get("host", ""), connection.scope["path"]
        is_known = host in self._hosts or _LOCAL_HOST.fullmatch(host)
        if not is_known or is_cross_origin(connection.headers, self._origins):
            advice = "Open the board by its own address, or list this in HALFBOARD_ALLOWED_ORIGINS."
            return Refusal("forbidden", advice)
        is_public = not path.startswith(API_ROOT) or path == API_ROOT + SESSION_PATH
        if not (is_public or is_admitted(connection, self._password)):
            advice = f"This board needs its password. Send it to POST {API_ROOT}{SESSION_PATH}."
            return Refusal("unauthorized", advice)
        return None
