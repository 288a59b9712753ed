"""Recognising tokens quickly, and turning out their bearers when they are revoked."""

import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import sqlalchemy as sa

from halfboard.bus import contracts
from halfboard.bus.connection import Bus
from halfboard.refusal import Unavailable
from halfboard.runtime.recent import Recent
from halfboard.storage.database import Database
from halfboard_gateway.identity.tables import accounts, players, tokens
from halfboard_gateway.identity.terms import Bearer, Player, digest_of

REMEMBERED = 50_000
TRUSTED_SECONDS = 30
"""How long a gateway that missed the news of a revocation goes on letting the token in."""


class Doorman:
    def __init__(self, database: Database, bus: Bus) -> None:
        self._database = database
        self._bus = bus
        self._known: Recent[str, tuple[Bearer, float] | None] = Recent(REMEMBERED)
        self._inside: defaultdict[str, set[Callable[[], None]]] = defaultdict(set)
        self._changes = 0

    async def identify(self, token: str | None) -> Bearer | None:
        if not token:
            return None
        digest = digest_of(token)
        known = self._known.get(digest)
        if known and time.monotonic() < known[1]:
            return known[0]
        changes = self._changes
        try:
            bearer = await self._look_up(digest)
        except Unavailable:
            if known is None:
                raise
            return known[0]  # so that games go on while the database is away
        if (bearer or known) and changes == self._changes:
            self._known.put(
                digest, (bearer, time.monotonic() + TRUSTED_SECONDS) if bearer else None
            )
        return bearer

    @contextmanager
    def watching(self, bearer: Bearer, turn_out: Callable[[], None]) -> Iterator[None]:
        self._inside[bearer.digest].add(turn_out)
        try:
            yield
        finally:
            self._inside[bearer.digest].discard(turn_out)
            if not self._inside[bearer.digest]:
                del self._inside[bearer.digest]

    async def announce(self, change: contracts.TokensChanged) -> None:
        """Tell every gateway, this one at once."""
        self.hear(change)
        await contracts.TOKENS_CHANGED.tell(self._bus, change)

    def hear(self, change: contracts.TokensChanged) -> None:
        self._changes += 1
        for digest in change.digests:
            self._known.put(digest, None)
            for turn_out in self._inside.get(digest, ()) if change.are_revoked else ():
                turn_out()

    async def _look_up(self, digest: str) -> Bearer | None:
        select = (
            sa.select(players.c.id, players.c.name, accounts.c.username, tokens.c.kind)
            .select_from(tokens.join(players).outerjoin(accounts))
            .where(tokens.c.digest == digest)
        )
        async with self._database.transaction() as connection:
            row = (await connection.execute(select)).first()
        return Bearer(Player(row.id, row.name, row.username), digest, row.kind) if row else None
