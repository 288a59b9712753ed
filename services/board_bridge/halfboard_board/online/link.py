"""Linking the board to a player on a site, and keeping the two in sync."""

import time
from collections.abc import Callable
from contextlib import suppress
from typing import Literal

import httpx

from halfboard.protocol.frames import Wire
from halfboard.protocol.position import Position
from halfboard.refusal import Refusal
from halfboard_board.games.store import GameStore
from halfboard_board.notices import Notices
from halfboard_board.online.site_client import SiteClient, read_address
from halfboard_board.saved_state import SavedState

_UPLOAD_REJECTIONS = ("bad_request", "bad_fen", "body_too_large")


class LinkView(Wire, frozen=True):
    state: Literal["unlinked", "waiting", "online", "offline"]
    site: str | None
    code: str | None
    player: str | None
    pending_uploads: int


class _Offer(Wire, frozen=True):
    code: str
    token: str
    expires_in: int


class _Player(Wire, frozen=True):
    name: str


class _Sent(Position, frozen=True, kw_only=True):
    id: str


class _Inbox(Wire, frozen=True):
    position: _Sent | None


class _Uploaded(Wire, frozen=True):
    id: str


class SiteLink:
    def __init__(
        self, http: httpx.AsyncClient, saved_state: SavedState, store: GameStore, notices: Notices
    ) -> None:
        self._http = http
        self._saved_state = saved_state
        self._store = store
        self._notices = notices
        self._offer: _Offer | None = None
        self._offer_ends = 0.0
        self._player: str | None = None
        self.is_online = False
        self._rejected: set[str] = set()

    @property
    def site(self) -> SiteClient | None:
        """None unless the board is linked."""
        origin, token = self._saved_state.values.site, self._saved_state.values.token
        return SiteClient(self._http, origin, token) if origin and token else None

    def view(self) -> LinkView:
        pending = sum(game.pending_upload for game in self._store.games.values())
        origin = self._saved_state.values.site
        if self.site:
            state: Literal["online", "offline"] = "online" if self.is_online else "offline"
            return LinkView(state, origin, None, self._player, pending)
        if self._offer:
            return LinkView("waiting", origin, self._offer.code, None, pending)
        return LinkView("unlinked", origin, None, None, pending)

    async def begin(self, address: str, name: str) -> None:
        """Fetch a code for the owner to enter. Raises `Refusal`."""
        if self.site:
            raise Refusal("forbidden", "This board is linked already. Unlink it first.")
        site = SiteClient(self._http, read_address(address))
        offer = await site.ask("/board/links", _Offer, {"name": name})
        self._saved_state.update(site=site.origin)
        self._offer, self._offer_ends = offer, time.monotonic() + offer.expires_in
        self._notices.withdraw(self)

    async def end(self) -> None:
        site = self.site
        self._forget()
        if site:
            with suppress(Refusal):
                await site.send("DELETE", "/sessions/current")

    async def sync(self, set_up: Callable[[Position], None]) -> None:
        """Check whether the link code was entered, fetch a sent position, and upload games.

        Whatever fails is tried again on the next call.
        """
        site = self.site
        try:
            if site is None:
                await self._check_if_linked()
                return
            self._player = self._player or (await site.ask("/me", _Player)).name
            sent = (await site.ask("/board/inbox", _Inbox)).position
            self.is_online = True
            if sent and sent.id != self._saved_state.values.last_sent:
                with self._notices.about(_Inbox):
                    set_up(sent)
                    self._saved_state.update(last_sent=sent.id)
            await self._upload(site)
        except Refusal as refusal:
            if (
                site
                and refusal.code == "unauthorized"
                and site.token == self._saved_state.values.token
            ):
                self._notices.post(self, "The site has unlinked this board. Link it again.")
                self._forget()
            elif refusal.code == "not_stored":
                self._notices.post(self, refusal.message)
            elif refusal.code == "unavailable":
                self.is_online = False

    async def _check_if_linked(self) -> None:
        offer, origin = self._offer, self._saved_state.values.site
        if offer is None or origin is None:
            return
        if time.monotonic() > self._offer_ends:
            self._offer = None
        player = await SiteClient(self._http, origin, offer.token).ask("/me", _Player)
        if self._offer is offer:
            self._offer, self._player, self.is_online = None, player.name, True
            self._saved_state.update(token=offer.token)

    async def _upload(self, site: SiteClient) -> None:
        for game_id, game in list(self._store.games.items()):
            if game.pending_upload and game.artifact and game_id not in self._rejected:
                try:
                    uploaded = await site.ask("/board/games", _Uploaded, game.solo)
                except Refusal as refusal:
                    if refusal.code not in _UPLOAD_REJECTIONS:
                        raise
                    self._rejected.add(game_id)
                    self._notices.post(game_id, f"Game {game_id} stays here. {refusal.message}")
                else:
                    self._store.change(game_id, pending_upload=False, uploaded_as=uploaded.id)

    def _forget(self) -> None:
        self._offer, self._player, self.is_online = None, None, False
        self._saved_state.update(token=None)
