"""Looking up the names of players, which the log does not hold."""

import time
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import sqlalchemy as sa
from cachetools import LRUCache

from halfboard.bus import contracts
from halfboard.bus.connection import Bus
from halfboard.game.names import Name
from halfboard.refusal import Unavailable
from halfboard.runtime.batches import Batches
from halfboard.storage.database import Database
from halfboard.storage.standby import Found, Row
from halfboard_gateway.core.identity.tables import accounts, players
from halfboard_gateway.core.identity.types import Player

CACHED_NAMES = 50_000
CACHE_SECONDS = 600
"""How long an old name can still show on a gateway that missed the broadcast."""
RETRY_SECONDS = 5

_UNKNOWN = Name("Player")


class _Cached(NamedTuple):
    name: Name | None
    """None for a deleted player."""
    fresh_until: float


class NameDirectory:
    def __init__(self, database: Database, bus: Bus) -> None:
        self._bus = bus
        self._cache: LRUCache[str, _Cached] = LRUCache(CACHED_NAMES)
        self._changes = 0
        self._lookups: Batches[list[str], Found] = Batches(
            lambda lists: database.look_up(_select(list(set().union(*lists))))
        )

    def remember(self, player: Player) -> None:
        """Save a query for a player who has just been authenticated."""
        name = Name(player.name, player.username)
        self._cache.setdefault(player.id, _Cached(name, time.monotonic() + CACHE_SECONDS))

    async def look_up(self, ids: Sequence[str]) -> dict[str, Name]:
        """Never fails: while the database is down, games go on under the last known names."""
        now = time.monotonic()
        known = {each: self._cache.get(each) or _Cached(_UNKNOWN, 0) for each in ids}
        if stale := [each for each, cached in known.items() if cached.fresh_until < now]:
            changes = self._changes
            try:
                rows, is_unsure = await self._lookups.do(stale)
            except Unavailable:
                rows, is_unsure = [], True
            found = _names_in(rows)
            until = time.monotonic() + (RETRY_SECONDS if is_unsure else CACHE_SECONDS)
            fresh = {
                each: _Cached(found.get(each, known[each].name if is_unsure else None), until)
                for each in stale
            }
            known |= fresh
            if changes == self._changes:
                self._cache.update(fresh)
        return {each: cached.name for each, cached in known.items() if cached.name}

    async def announce_change(self, player: str) -> None:
        self.on_change(player)
        await contracts.NAME_CHANGED.publish(self._bus, player)

    def on_change(self, player: str) -> None:
        self._changes += 1
        self._cache[player] = _Cached((self._cache.get(player) or _Cached(_UNKNOWN, 0)).name, 0)


async def read_names(database: Database, ids: Sequence[str]) -> dict[str, Name]:
    return _names_in(await database.execute(_select(ids)))


def _names_in(rows: Iterable[Row]) -> dict[str, Name]:
    return {row.id: Name(row.name, row.username) for row in rows}


def _select(ids: Sequence[str]) -> sa.Executable:
    select = sa.select(players.c.id, players.c.name, accounts.c.username)
    return select.select_from(players.outerjoin(accounts)).where(players.c.id.in_(ids))
