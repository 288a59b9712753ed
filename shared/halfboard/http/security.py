"""Browser security: response headers, and the check for cross-origin requests."""

from collections.abc import Mapping, Set

from starlette.datastructures import MutableHeaders
from starlette.types import Message, Send

_SECURITY_HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; "
        "form-action 'self'; frame-ancestors 'none'"
    ),
    # Anyone with a game's URL can take its free seat, so the URL must not leak.
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


def with_security_headers(send: Send) -> Send:
    async def send_safely(message: Message) -> None:
        if message["type"] == "http.response.start":
            headers = MutableHeaders(scope=message)
            for name, value in _SECURITY_HEADERS.items():
                headers.setdefault(name, value)
        await send(message)

    return send_safely


def is_cross_origin(headers: Mapping[str, str], allowed: Set[str] = frozenset()) -> bool:
    """Return whether another site's page sent the request. Programs send no Origin header."""
    origin = headers.get("origin")
    if origin is None or origin in allowed:
        return False
    return origin.partition("://")[2].lower() != headers.get("host", "").lower()
