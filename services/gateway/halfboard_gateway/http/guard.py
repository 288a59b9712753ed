"""What holds for every HTTP request: a rate limit on the way in, safe headers on the way out."""

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from halfboard.refusal import Refusal
from halfboard_gateway.http.errors import refused
from halfboard_gateway.limits import REQUESTS, Limits, address_of

_HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; "
        "form-action 'self'; frame-ancestors 'none'"
    ),
    # A game's address is its invitation.
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}


class Guard:
    def __init__(self, app: ASGIApp, limits: Limits) -> None:
        self._app = app
        self._limits = limits

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        respond = self._app
        try:
            self._limits.spend(REQUESTS, address_of(HTTPConnection(scope)))
        except Refusal as refusal:
            respond = refused(refusal)
        await respond(scope, receive, send_with_headers)
