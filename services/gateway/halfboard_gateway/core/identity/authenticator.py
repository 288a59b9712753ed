"""Looking up tokens, with a cache, and closing the sockets of a token that is revoked."""

import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

import sqlalchemy as sa
from cachetools import LRUCache

from halfboard.bus import contracts
from halfboard.bus.connection import Bus
from halfboard.refusal import Unavailable
from halfboard.runtime.batches import Batches
from halfboard.runtime.time import now_ms
from halfboard.storage.database import Database
from halfboard.storage.standby import Found
from halfboard_gateway.core.identity.tables import accounts, players, tokens
from halfboard_gateway.core.identity.types import Bearer, Player, digest_of

CACHED_TOKENS = 50_000
CACHE_SECONDS = 30
"""How long a revoked token can still work on a gateway that missed the broadcast."""
NOTE_USE_MS = 24 * 60 * 60 * 1000
"""A player's use is written down at most this often."""


class Authenticator:
    def __init__(self, database: Database, bus: Bus) -> None:
        self._database = database
        self._bus = bus
        self._cache: LRUCache[str, tuple[Bearer, float] | None] = LRUCache(CACHED_TOKENS)
        self._connected: defaultdict[str, set[Callable[[], None]]] = defaultdict(set)
        self._changes = 0
        # After a restart every player comes at once.
        self._lookups = Batches(self._select)

    async def identify(self, token: str | None) -> Bearer | None:
        bearer = await self.identify_even_if_banned(token)
        return None if bearer is None or bearer.is_banned else bearer

    async def identify_even_if_banned(self, token: str | None) -> Bearer | None:
        if not token:
            return None
        digest = digest_of(token)
        cached = self._cache.get(digest)
        if cached and time.monotonic() < cached[1]:
            return cached[0]
        changes = self._changes
        try:
            bearer = await self._look_up(digest)
        except Unavailable:
            if cached is None:
                raise
            return cached[0]  # so that games go on while the database is away
        if (bearer or cached) and changes == self._changes:
            self._cache[digest] = (bearer, time.monotonic() + CACHE_SECONDS) if bearer else None
        return bearer

    @contextmanager
    def on_revoked(self, bearer: Bearer, disconnect: Callable[[], None]) -> Iterator[None]:
        self._connected[bearer.digest].add(disconnect)
        try:
            yield
        finally:
            self._connected[bearer.digest].discard(disconnect)
            if not self._connected[bearer.digest]:
                del self._connected[bearer.digest]

    async def announce(self, change: contracts.TokensChanged) -> None:
        """Tell every gateway, this one at once."""
        self.on_message(change)
        await contracts.TOKENS_CHANGED.publish(self._bus, change)

    def on_message(self, change: contracts.TokensChanged) -> None:
        self._changes += 1
        for digest in change.digests:
            self._cache[digest] = None
            for disconnect in self._connected.get(digest, ()) if change.are_revoked else ():
                disconnect()

    async def _select(self, digests: list[str]) -> Found:
        select = (
            sa.select(tokens.c.digest, tokens.c.kind, players.c.id, players.c.name)
            .add_columns(accounts.c.username, players.c.in_use_at, players.c.is_banned)
            .select_from(tokens.join(players).outerjoin(accounts))
            .where(tokens.c.digest.in_(set(digests)))
        )
        return await self._database.look_up(select)

    async def _look_up(self, digest: str) -> Bearer | None:
        rows, may_be_behind = await self._lookups.do(digest)
        row = next((row for row in rows if row.digest == digest), None)
        if row is None:
            if may_be_behind:
                raise Unavailable
            return None
        is_due = (row.in_use_at or 0) < now_ms() - NOTE_USE_MS and not may_be_behind
        if is_due and not await self._note_use(row.id):
            return None
        return Bearer(Player(row.id, row.name, row.username), digest, row.kind, row.is_banned)

    async def _note_use(self, player: str) -> bool:
        """Return False if the player has just expired. A database that is full stops nobody."""
        update = players.update().where(players.c.id == player).values(in_use_at=now_ms())
        with suppress(Unavailable):
            return bool((await self._database.execute(update)).rowcount)
        return True
