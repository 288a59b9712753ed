"""One player's HTTP session, on which each group of requests is built."""

from typing import Any, Self

import httpx
import msgspec

from halfboard.client.backoff import Backoff, unreachable
from halfboard.client.seat import ANSWER_SECONDS, PATIENCE_SECONDS
from halfboard.refusal import Refusal

MAX_PORT = 65_535


class Session:
    def __init__(
        self,
        server: str,
        token: str | None = None,
        *,
        name: str = "Bot",
        patience: float = PATIENCE_SECONDS,
    ) -> None:
        self.server = server.rstrip("/")
        self.token = token
        self._name = name
        self._patience = patience
        self._has_answered = False
        if token is not None and not (token.isascii() and token.isprintable() and token.strip()):
            raise Refusal("unauthorized", "That is not a token.")
        try:
            api = httpx.URL(f"{self.server}/api/v1")
        except httpx.InvalidURL:
            raise unreachable(server) from None
        if not 0 <= (api.port or 0) <= MAX_PORT:
            raise unreachable(server)
        self._http = httpx.AsyncClient(base_url=api, timeout=ANSWER_SECONDS, trust_env=False)

    async def __aenter__(self) -> Self:
        try:
            if self.token is None:
                self.token = (await self._request("POST", "/guests", {"name": self._name}))["token"]
            else:
                await self._request("GET", "/me")
        except BaseException as error:
            await self._http.aclose()
            if isinstance(error, Refusal) and error.code == "unauthorized":
                raise Refusal("unauthorized", f"{self.server} does not know that token.") from None
            raise
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._http.aclose()

    async def _request(
        self, method: str, path: str, body: object = None, *, repeatable: bool = True
    ) -> Any:
        """Send a request, with retries.

        One that is not `repeatable` is sent again only if it is known to have had no effect.
        """
        headers = {"Authorization": f"Bearer {self.token}"} if self.token else {}
        backoff = Backoff(self.server, self._patience)
        while True:
            try:
                response = await self._http.request(method, path, json=body, headers=headers)
                return self._read(response)
            except Refusal as refusal:
                is_temporary = refusal.code == "unavailable" and repeatable and self._has_answered
                if not (is_temporary or refusal.code == "rate_limited"):
                    raise
                await backoff.wait(refusal)
            except httpx.HTTPError as error:
                # An address that has never answered is more likely mistyped than down.
                if not (
                    self._has_answered and (repeatable or isinstance(error, httpx.ConnectError))
                ):
                    raise unreachable(self.server) from None
                await backoff.wait()

    def _read(self, response: httpx.Response) -> Any:
        if response.status_code == httpx.codes.NO_CONTENT:
            return None
        try:
            fields = msgspec.json.decode(response.content, type=dict[str, Any])
            refusal = None if response.is_success else Refusal(fields["code"], fields["message"])
        except (msgspec.DecodeError, KeyError):
            raise unreachable(self.server) from None
        self._has_answered = True
        if refusal:
            raise refusal
        return fields
