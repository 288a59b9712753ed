"""Linking the board to a player on a site, and keeping the two in sync."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Literal

import httpx

from halfboard.protocol.frames import Wire
from halfboard.protocol.position import Position
from halfboard.refusal import Refusal
from halfboard_board.games.solo_games import SoloGames
from halfboard_board.games.store import GameStore
from halfboard_board.notices import Notices
from halfboard_board.online.revocations import Revocations
from halfboard_board.online.site_client import Shape, SiteClient, read_address
from halfboard_board.online.uploads import Uploads
from halfboard_board.saved_state import SavedState, SiteToken

_OFFLINE = "The site does not answer, so its games and puzzles are not listed. They are not lost."


class LinkView(Wire, frozen=True):
    state: Literal["unlinked", "waiting", "online", "offline"]
    site: str | None
    code: str | None
    player: str | None
    pending_uploads: int
    kept_for_others: int
    """Games that will not be uploaded until the player who began them is linked again."""


class _Offer(Wire, frozen=True):
    code: str
    token: str
    expires_in: int


class _Player(Wire, frozen=True):
    id: str
    name: str


class _Sent(Position, frozen=True, kw_only=True):
    id: str


class _Inbox(Wire, frozen=True):
    position: _Sent | None


class SiteLink:
    def __init__(
        self,
        http: httpx.AsyncClient,
        saved_state: SavedState,
        solo_games: SoloGames,
        store: GameStore,
        notices: Notices,
    ) -> None:
        self._http = http
        self._saved_state = saved_state
        self._solo_games = solo_games
        self._store = store
        self._notices = notices
        self._uploads = Uploads(store, notices)
        self._revocations = Revocations(http, saved_state)
        self._offer: _Offer | None = None
        self._offer_ends = 0.0
        self._player: _Player | None = None
        self._is_online = False

    @property
    def site(self) -> SiteClient | None:
        """None unless the board is linked."""
        origin, token = self._saved_state.values.site, self._saved_state.values.token
        return SiteClient(self._http, origin, token) if origin and token else None

    def view(self) -> LinkView:
        saved = self._saved_state.values
        owners = [game.owner for game in self._store.games.values() if game.pending_upload]
        pending = sum(owner in (None, saved.player) for owner in owners)
        counts = pending, len(owners) - pending
        if self.site:
            state: Literal["online", "offline"] = "online" if self._is_online else "offline"
            name = self._player.name if self._player else None
            return LinkView(state, saved.site, None, name, *counts)
        if self._offer:
            return LinkView("waiting", saved.site, self._offer.code, None, *counts)
        return LinkView("unlinked", saved.site, None, None, *counts)

    async def begin(self, address: str, name: str) -> None:
        """Fetch a code for the owner to enter, and cancel any earlier one. Raises `Refusal`."""
        self._require_unlinked()
        site = SiteClient(self._http, read_address(address))
        offer = await site.ask("/board/links", _Offer, {"name": name})
        self._require_unlinked()  # an earlier code may have been entered meanwhile
        self._offer, self._offer_ends = offer, time.monotonic() + offer.expires_in
        # Listed from the start, so that the code is cancelled even after a crash.
        to_revoke = self._revocations.including(SiteToken(site.origin, offer.token))
        self._saved_state.update(site=site.origin, to_revoke=to_revoke)
        self._notices.withdraw(self)
        await self.revoke_unused()

    async def end(self) -> None:
        """Unlink the board, or cancel its code. Raises `Refusal`."""
        if (site := self.site) and site.token:
            self._forget(self._revocations.including(SiteToken(site.origin, site.token)))
        self._offer = None
        await self.revoke_unused()

    async def revoke_unused(self) -> None:
        offered = self._offer and self._offer.token
        unused = [each for each in self._revocations.pending if each.token != offered]
        with self._notices.about(self._revocations):
            await asyncio.gather(*map(self._revocations.revoke, unused))

    async def fetch_list(self, path: str, shape: type[Shape]) -> Shape | None:
        """Return the site's part of a list. If that fails, post a notice and return None."""
        if not (self._is_online and (site := self.site)):
            return None
        try:
            listed = await site.ask(path, shape)
        except Refusal:
            self._notices.post(SiteClient, _OFFLINE)
            return None
        self._notices.withdraw(SiteClient)
        return listed

    async def refresh_notes(self, game_id: str) -> None:
        """Bring a solo game's notes up to date with the site's, if the site answers."""
        if self._is_online and (site := self.site) and self._player:
            with suppress(Refusal):
                await self._uploads.exchange_notes(site, self._player.id, game_id)

    async def sync(self, receive: Callable[[Position], None]) -> None:
        """Check whether the link code was entered, fetch a sent position, and upload.

        Whatever fails is tried again on the next call.
        """
        site = self.site
        try:
            await (self._sync_with(site, receive) if site else self._check_if_linked())
        except Refusal as refusal:
            if refusal.code == "not_stored":
                self._notices.post(self, refusal.message)
            elif site and self._is_linked_to(site) and refusal.code == "unauthorized":
                self._notices.post(self, "The site has unlinked this board. Link it again.")
                self._forget(self._revocations.pending)
            elif site and self._is_linked_to(site):
                self._is_online = False
                self._notices.post(SiteClient, _OFFLINE)

    async def _sync_with(self, site: SiteClient, receive: Callable[[Position], None]) -> None:
        player = self._player or await site.ask("/me", _Player)
        sent = (await site.ask("/board/inbox", _Inbox)).position
        if not self._is_linked_to(site):
            return
        if not self._is_online:
            self._withdraw_outage()
        self._player, self._is_online = player, True
        if sent and sent.id != self._saved_state.values.last_sent:
            with self._notices.about(_Inbox):
                receive(sent)
                self._saved_state.update(last_sent=sent.id)
        with self._notices.about(self._uploads):
            self._saved_state.update(player=player.id)
            self._solo_games.adopt(player.id)
            await self._uploads.send_pending(site, player.id)

    async def _check_if_linked(self) -> None:
        offer, origin = self._offer, self._saved_state.values.site
        if offer is None or origin is None:
            return
        if time.monotonic() > self._offer_ends:
            self._offer = None
        player = await SiteClient(self._http, origin, offer.token).ask("/me", _Player)
        if self._offer is offer:
            self._offer, self._player, self._is_online = None, player, True
            to_revoke = self._revocations.excluding(SiteToken(origin, offer.token))
            self._saved_state.update(token=offer.token, player=player.id, to_revoke=to_revoke)
            self._solo_games.adopt(player.id)

    def _require_unlinked(self) -> None:
        if self.site:
            raise Refusal("forbidden", "This board is linked already. Unlink it first.")

    def _is_linked_to(self, site: SiteClient) -> bool:
        """False if the board was unlinked while a request to the site was under way."""
        return site.token == self._saved_state.values.token

    def _withdraw_outage(self) -> None:
        for topic in (SiteClient, self._uploads):
            self._notices.withdraw(topic)

    def _forget(self, to_revoke: tuple[SiteToken, ...]) -> None:
        self._player, self._is_online = None, False
        self._withdraw_outage()
        self._saved_state.update(token=None, player=None, to_revoke=to_revoke)
