"""Keeping other sites' pages out, and our own from running what they should not."""

from collections.abc import Mapping, Set

from starlette.datastructures import MutableHeaders
from starlette.types import Message, Send

_SAFE_HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; "
        "form-action 'self'; frame-ancestors 'none'"
    ),
    # A game's address is its invitation.
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


def with_safe_headers(send: Send) -> Send:
    async def send_safely(message: Message) -> None:
        if message["type"] == "http.response.start":
            headers = MutableHeaders(scope=message)
            for name, value in _SAFE_HEADERS.items():
                headers.setdefault(name, value)
        await send(message)

    return send_safely


def comes_from_elsewhere(headers: Mapping[str, str], allowed: Set[str] = frozenset()) -> bool:
    """Return whether a browser sends this for another site's page. Programs name no origin."""
    origin = headers.get("origin")
    if origin is None or origin in allowed:
        return False
    return origin.partition("://")[2].lower() != headers.get("host", "").lower()
