"""Requests to a Halfboard site, with the board's token."""

import re
from typing import TypeVar

import httpx
import msgspec

from halfboard.client.backoff import unreachable
from halfboard.refusal import Refusal

ANSWER_SECONDS = 5

Shape = TypeVar("Shape")

_ADDRESS = re.compile(r"https?://([\w.-]{1,253}|\[[0-9a-f:]{2,45}\])(:\d{1,5})?", re.ASCII)


class _Error(msgspec.Struct):
    code: str
    message: str


def read_address(typed: str) -> str:
    """Return the origin of whatever page of the site was typed, or raise `Refusal`."""
    scheme, _, rest = typed.strip().lower().rpartition("://")
    origin = f"{scheme or 'https'}://{rest.partition('/')[0]}"
    match = _ADDRESS.fullmatch(origin)
    if not match or int((match[2] or ":0")[1:]) > 65535:
        raise Refusal("bad_request", "Give the site's address, such as https://chess.example.org.")
    return origin


class SiteClient:
    """Every method raises `Refusal`."""

    def __init__(self, http: httpx.AsyncClient, origin: str, token: str | None = None) -> None:
        self.origin = origin
        self.token = token
        self._http = http

    async def send(
        self, method: str, path: str, body: bytes = b"", *, patience: float = ANSWER_SECONDS
    ) -> httpx.Response:
        """Return the response, whatever its status. `path` is relative to `/api/v1`."""
        headers = {"Authorization": f"Bearer {self.token}"} if self.token else {}
        try:
            return await self._http.request(
                method,
                f"{self.origin}/api/v1{path}",
                content=body,
                headers=headers,
                timeout=patience,
            )
        except (httpx.HTTPError, httpx.InvalidURL, UnicodeError):
            raise unreachable(self.origin) from None

    async def ask(
        self, path: str, shape: type[Shape], body: object = None, method: str = "POST"
    ) -> Shape:
        """GET the path, or send it the body, and decode the response as `shape`."""
        method, content = ("GET", b"") if body is None else (method, msgspec.json.encode(body))
        response = await self.send(method, path, content)
        try:
            if response.is_success:
                return msgspec.json.decode(response.content, type=shape)
            error = msgspec.json.decode(response.content, type=_Error)
        except msgspec.DecodeError:
            raise unreachable(self.origin) from None
        raise Refusal(error.code, error.message)  # type: ignore[arg-type]
