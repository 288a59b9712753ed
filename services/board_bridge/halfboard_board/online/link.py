"""The board's tie to a player: making it, and the errands that it runs on it."""

import time
from collections.abc import Callable
from contextlib import suppress
from typing import Literal

import httpx

from halfboard.protocol.frames import Wire
from halfboard.protocol.position import Position
from halfboard.refusal import Refusal
from halfboard_board.games.store import Store
from halfboard_board.memory import Memory
from halfboard_board.notices import Notices
from halfboard_board.online.site import Site, read_address

_UNTRUE_UPLOAD = ("bad_request", "bad_fen", "body_too_large")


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


class Link:
    def __init__(
        self, http: httpx.AsyncClient, memory: Memory, store: Store, notices: Notices
    ) -> None:
        self._http = http
        self._memory = memory
        self._store = store
        self._notices = notices
        self._offer: _Offer | None = None
        self._offer_ends = 0.0
        self._player: str | None = None
        self.is_online = False
        self._rejected: set[str] = set()

    @property
    def site(self) -> Site | None:
        """None unless the board is linked."""
        known = self._memory.now
        return Site(self._http, known.site, known.token) if known.site and known.token else None

    def view(self) -> LinkView:
        pending = sum(game.pending_upload for game in self._store.games.values())
        origin = self._memory.now.site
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
        site = Site(self._http, read_address(address))
        offer = await site.ask("/board/links", _Offer, {"name": name})
        self._memory.keep(site=site.origin)
        self._offer, self._offer_ends = offer, time.monotonic() + offer.expires_in
        self._notices.withdraw(self)

    async def end(self) -> None:
        site = self.site
        self._forget()
        if site:
            with suppress(Refusal):
                await site.send("DELETE", "/sessions/current")

    async def run_errands(self, set_up: Callable[[Position], None]) -> None:
        """Look for the owner's word and for a position, and upload. What fails waits its turn."""
        site = self.site
        try:
            if site is None:
                await self._look_for_owner()
                return
            self._player = self._player or (await site.ask("/me", _Player)).name
            sent = (await site.ask("/board/inbox", _Inbox)).position
            self.is_online = True
            if sent and sent.id != self._memory.now.last_sent:
                with self._notices.about(_Inbox):
                    set_up(sent)
                    self._memory.keep(last_sent=sent.id)
            await self._upload(site)
        except Refusal as refusal:
            if site and refusal.code == "unauthorized" and site.token == self._memory.now.token:
                self._notices.post(self, "The site has unlinked this board. Link it again.")
                self._forget()
            elif refusal.code == "not_stored":
                self._notices.post(self, refusal.message)
            elif refusal.code == "unavailable":
                self.is_online = False

    async def _look_for_owner(self) -> None:
        offer, origin = self._offer, self._memory.now.site
        if offer is None or origin is None:
            return
        if time.monotonic() > self._offer_ends:
            self._offer = None
        player = await Site(self._http, origin, offer.token).ask("/me", _Player)
        if self._offer is offer:
            self._offer, self._player, self.is_online = None, player.name, True
            self._memory.keep(token=offer.token)

    async def _upload(self, site: Site) -> None:
        for game_id, game in list(self._store.games.items()):
            if game.pending_upload and game.artifact and game_id not in self._rejected:
                try:
                    uploaded = await site.ask("/board/games", _Uploaded, game.solo)
                except Refusal as refusal:
                    if refusal.code not in _UNTRUE_UPLOAD:
                        raise
                    self._rejected.add(game_id)
                    self._notices.post(game_id, f"Game {game_id} stays here. {refusal.message}")
                else:
                    self._store.change(game_id, pending_upload=False, uploaded_as=uploaded.id)

    def _forget(self) -> None:
        self._offer, self._player, self.is_online = None, None, False
        self._memory.keep(token=None)
