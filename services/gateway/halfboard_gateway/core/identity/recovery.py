"""Getting back into an account without e-mail: by its recovery code, or by a moderator's link."""

import re
import secrets

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncConnection

from halfboard.refusal import Refusal
from halfboard.runtime.time import now_ms
from halfboard.storage.database import Database
from halfboard_gateway.core.identity.passwords import Passwords
from halfboard_gateway.core.identity.tables import accounts, password_resets, players
from halfboard_gateway.core.identity.tokens import TokenStore
from halfboard_gateway.core.identity.types import Banned, Credentials, Player, digest_of, new_token
from halfboard_gateway.core.identity.usernames import has_username

LINK_MS = 24 * 60 * 60 * 1000

# No two of these look alike on paper. Twenty make 96 bits, too many to guess from a digest.
_CODE_CHARACTERS = "ACDEFHJKLMNPQRTUVWXY23456789"
_CODE_GROUPS, _GROUP_LENGTH = 5, 4


class Recovered(Credentials, frozen=True):
    recovery_code: str
    """It replaces the last one."""


class LinkExpired(Refusal):
    def __init__(self) -> None:
        super().__init__(
            "link_expired", "That link has been used, or has expired. Ask for another."
        )


class Recovery:
    def __init__(self, database: Database, token_store: TokenStore, passwords: Passwords) -> None:
        self._database = database
        self._token_store = token_store
        self._passwords = passwords

    async def has_code(self, player: str) -> bool:
        select = sa.select(accounts.c.recovery_digest).where(accounts.c.player_id == player)
        return await self._database.scalar(select) is not None

    async def replace_code(self, player: str) -> str:
        code, digest = new_recovery_code()
        update = accounts.update().where(accounts.c.player_id == player)
        await self._database.execute(update.values(recovery_digest=digest))
        return code

    async def issue_link(self, player: str) -> str:
        """Return the secret of a link that works once, in place of any earlier link."""
        secret = new_token()
        row = {"player_id": player, "digest": digest_of(secret), "expires_at": now_ms() + LINK_MS}
        async with self._database.transaction() as connection:
            await connection.execute(self._database.insert_new(password_resets), row)
            await connection.execute(
                password_resets.update().where(password_resets.c.player_id == player), row
            )
        return secret

    async def use_code(self, username: str, code: str, password: str) -> Recovered:
        is_right = accounts.c.recovery_digest == _digest_of_code(code)
        wrong = Refusal("wrong_code", "The username or the recovery code is wrong.")
        hashed = await self._passwords.hash(password)
        take = (
            accounts.update().where(has_username(username), is_right).values(recovery_digest=None)
        )
        return await self._recover(take.returning(accounts.c.player_id), hashed, wrong)

    async def owner_of_link(self, secret: str) -> str | None:
        link = password_resets.c
        select = sa.select(link.player_id).where(
            link.digest == digest_of(secret), link.expires_at > now_ms()
        )
        player: str | None = await self._database.scalar(select)
        return player

    async def use_link(self, secret: str, password: str) -> Recovered:
        link = password_resets.c
        hashed = await self._passwords.hash(password)
        take = password_resets.delete().where(
            link.digest == digest_of(secret), link.expires_at > now_ms()
        )
        return await self._recover(take.returning(link.player_id), hashed, LinkExpired())

    async def _recover(self, take: sa.Executable, hashed: str, refusal: Refusal) -> Recovered:
        """`take` uses up the proof and returns its player's id, so that it works only once."""
        code, digest = new_recovery_code()
        async with self._database.transaction() as connection:
            if (player := await connection.scalar(take)) is None:
                raise refusal
            if await connection.scalar(
                sa.select(players.c.is_banned).where(players.c.id == player)
            ):
                raise Banned
            await cancel_link(connection, player)
            update = accounts.update().where(accounts.c.player_id == player)
            update = update.values(password_hash=hashed, recovery_digest=digest)
            name = (await connection.execute(update.returning(accounts.c.username))).scalar_one()
        await self._token_store.revoke(player, lambda _, kind: kind == "session")
        token = await self._token_store.open_session(player)
        return Recovered(token, Player(player, name, name), code)


def new_recovery_code() -> tuple[str, str]:
    """Return a code, and the digest to store."""
    code = "-".join(
        "".join(secrets.choice(_CODE_CHARACTERS) for _ in range(_GROUP_LENGTH))
        for _ in range(_CODE_GROUPS)
    )
    return code, _digest_of_code(code)


async def cancel_link(connection: AsyncConnection, player: str) -> None:
    await connection.execute(password_resets.delete().where(password_resets.c.player_id == player))


def _digest_of_code(typed: str) -> str:
    return digest_of(re.sub("[^A-Z0-9]", "", typed.upper()))
