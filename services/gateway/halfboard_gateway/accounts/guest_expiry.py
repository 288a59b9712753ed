"""Deleting guests who have stored nothing and have long been away."""

import sqlalchemy as sa

from halfboard.bus import contracts
from halfboard.protocol.house_bots import HOUSE_PLAYER
from halfboard.runtime.time import now_ms
from halfboard_gateway.core.context import Core
from halfboard_gateway.core.identity.authenticator import NOTE_USE_MS
from halfboard_gateway.core.identity.tables import accounts, players, tokens

SWEEP_SECONDS = 3600
GUESTS_AT_A_TIME = 100
DAY_MS = 24 * 60 * 60 * 1000

_IS_PLAIN_GUEST = sa.and_(
    players.c.id != HOUSE_PLAYER,
    ~sa.exists().where(accounts.c.player_id == players.c.id),
    ~sa.exists().where(tokens.c.player_id == players.c.id, tokens.c.kind != "session"),
)


class GuestExpiry:
    def __init__(self, core: Core, days: int) -> None:
        self._core = core
        self._database = core.database
        # The last use may be later than the one noted.
        self._idle_ms = days * DAY_MS + NOTE_USE_MS

    async def sweep(self) -> None:
        is_idle = (players.c.in_use_at < now_ms() - self._idle_ms) & _IS_PLAIN_GUEST
        while guests := await self._some(is_idle):
            for guest in guests:
                await self._settle(guest, is_idle, is_kept=await self._has_stored(guest))

    async def _some(self, is_idle: sa.ColumnElement[bool]) -> list[str]:
        select = sa.select(players.c.id).where(is_idle).limit(GUESTS_AT_A_TIME)
        async with self._database.transaction() as connection:
            return list(await connection.scalars(select))

    async def _has_stored(self, guest: str) -> bool:
        # The features' order matters, because a game passes from the live ones to the archive.
        core = self._core
        return any([await it.keeps(core, guest) for it in core.features if it.keeps])

    async def _settle(self, guest: str, is_idle: sa.ColumnElement[bool], *, is_kept: bool) -> None:
        # This locks the row, misses a guest who has just come back, and spares one who is kept
        # from being looked at in every sweep.
        note = players.update().where(players.c.id == guest, is_idle).values(in_use_at=now_ms())
        revoke = tokens.delete().where(tokens.c.player_id == guest).returning(tokens.c.digest)
        async with self._database.transaction() as connection:
            if not (await connection.execute(note)).rowcount or is_kept:
                return
            digests = list(await connection.scalars(revoke))
            await connection.execute(players.delete().where(players.c.id == guest))
        revoked = contracts.TokensChanged(digests, are_revoked=True)
        await self._core.identity.authenticator.announce(revoked)
