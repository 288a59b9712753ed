"""Ending the tokens and link codes that the board has given up, however long their site is away."""

from http import HTTPStatus

import httpx
import msgspec

from halfboard.refusal import Refusal
from halfboard_board.online.site_client import SiteClient
from halfboard_board.saved_state import SavedState, SiteToken

MAX_KEPT = 20


class Revocations:
    """The list is saved, so that it outlasts a restart."""

    def __init__(self, http: httpx.AsyncClient, saved_state: SavedState) -> None:
        self._http = http
        self._saved_state = saved_state

    @property
    def pending(self) -> tuple[SiteToken, ...]:
        return self._saved_state.values.to_revoke

    def including(self, token: SiteToken) -> tuple[SiteToken, ...]:
        return (*self.pending, token)[-MAX_KEPT:]

    def excluding(self, token: SiteToken) -> tuple[SiteToken, ...]:
        return tuple(each for each in self.pending if each != token)

    async def revoke(self, token: SiteToken) -> None:
        """Tell the token's site. If that does not answer, the token stays on the list.

        Raises `Refusal` if the list cannot be saved.
        """
        site = SiteClient(self._http, token.site, token.token)
        try:
            # In this order, a code that is entered at the same moment is caught by one of the two.
            body = msgspec.json.encode({"token": token.token})
            cancelled = await site.send("POST", "/board/links/cancel", body)
            ended = await site.send("DELETE", "/sessions/current")
        except Refusal:
            return
        if not any(map(_is_temporary, (cancelled, ended))):
            self._saved_state.update(to_revoke=self.excluding(token))


def _is_temporary(response: httpx.Response) -> bool:
    return response.is_server_error or response.status_code == HTTPStatus.TOO_MANY_REQUESTS
