"""Issuing, listing and revoking a player's tokens."""

from collections.abc import Callable
from datetime import datetime

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncConnection

from halfboard.bus.contracts import TokensChanged
from halfboard.protocol.frames import Wire
from halfboard.records.record import to_moment
from halfboard.refusal import Refusal
from halfboard.runtime.time import now_ms
from halfboard.storage.database import Database
from halfboard_gateway.identity.doorman import Doorman
from halfboard_gateway.identity.tables import tokens
from halfboard_gateway.identity.terms import Kind, digest_of, new_token, public_id

MAX_OF_A_KIND = 50


class Key(Wire, frozen=True):
    """A token as its owner may see it again."""

    id: str
    name: str
    created_at: datetime | None


class Keyring:
    def __init__(self, database: Database, doorman: Doorman) -> None:
        self._database = database
        self._doorman = doorman

    async def open_session(self, player: str) -> str:
        """Return a new token. Past the limit, the oldest sessions end."""
        token = new_token()
        sessions = list(await self.keys(player, "session"))
        async with self._database.transaction() as connection:
            await add_token(connection, player, digest_of(token), "session")
        if oldest := sessions[MAX_OF_A_KIND - 1 :]:
            await self.revoke(player, lambda digest, _: digest in oldest)
        return token

    async def issue_api_token(self, player: str, name: str) -> tuple[str, Key]:
        await self.require_room(player, "api")
        token = new_token()
        async with self._database.transaction() as connection:
            return token, await add_token(connection, player, digest_of(token), "api", name)

    async def require_room(self, player: str, kind: Kind) -> None:
        if len(await self.keys(player, kind)) >= MAX_OF_A_KIND:
            raise Refusal("too_many_tokens", f"You have {MAX_OF_A_KIND} already. Remove one first.")

    async def keys(self, player: str, kind: Kind) -> dict[str, Key]:
        """Return them by digest, newest first."""
        select = (
            sa.select(tokens)
            .where(tokens.c.player_id == player, tokens.c.kind == kind)
            .order_by(tokens.c.created_at.desc())
        )
        async with self._database.transaction() as connection:
            rows = await connection.execute(select)
        return {r.digest: Key(public_id(r.digest), r.label, to_moment(r.created_at)) for r in rows}

    async def digest_for(self, player: str, kind: Kind, key_id: str) -> str:
        for digest, key in (await self.keys(player, kind)).items():
            if key.id == key_id:
                return digest
        raise Refusal("not_found", f"You have no such {'board' if kind == 'board' else 'token'}.")

    async def revoke(self, player: str, is_meant: Callable[[str, Kind], bool]) -> None:
        digests = [digest for digest, kind in await self._all(player) if is_meant(digest, kind)]
        async with self._database.transaction() as connection:
            await connection.execute(tokens.delete().where(tokens.c.digest.in_(digests)))
        await self._doorman.announce(TokensChanged(digests, are_revoked=True))

    async def refresh(self, player: str) -> None:
        """Have every gateway look the player up anew."""
        digests = [digest for digest, _ in await self._all(player)]
        await self._doorman.announce(TokensChanged(digests, are_revoked=False))

    async def _all(self, player: str) -> list[tuple[str, Kind]]:
        async with self._database.transaction() as connection:
            rows = await connection.execute(sa.select(tokens).where(tokens.c.player_id == player))
        return [(row.digest, row.kind) for row in rows]


async def add_token(
    connection: AsyncConnection, player: str, digest: str, kind: Kind, label: str = ""
) -> Key:
    now = now_ms()
    row = {"digest": digest, "player_id": player, "created_at": now, "kind": kind, "label": label}
    await connection.execute(tokens.insert(), row)
    return Key(public_id(digest), label, to_moment(now))
