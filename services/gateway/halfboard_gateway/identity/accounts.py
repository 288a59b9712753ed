"""Usernames and passwords. An account is a guest who has chosen them, so it keeps its games."""

import re

import sqlalchemy as sa

from halfboard.protocol.house_bots import HOUSE_BOTS
from halfboard.refusal import Refusal
from halfboard.storage.database import Database
from halfboard_gateway.identity.names import NameDirectory
from halfboard_gateway.identity.passwords import Passwords
from halfboard_gateway.identity.tables import accounts, players
from halfboard_gateway.identity.tokens import TokenStore
from halfboard_gateway.identity.types import Bearer, Credentials, Player

_USERNAME = re.compile(r"[A-Za-z0-9_-]{3,20}")
_RESERVED = {"guest", "house", "halfboard", "moderator", "admin", *HOUSE_BOTS}


class Accounts:
    def __init__(self, database: Database, token_store: TokenStore, names: NameDirectory) -> None:
        self._names = names
        self._database = database
        self._token_store = token_store
        self._passwords = Passwords()

    async def register(self, guest: Player, username: str, password: str) -> Player:
        username = username.strip()
        if guest.username:
            raise Refusal("already_registered", "You have an account already.")
        if not _USERNAME.fullmatch(username):
            raise Refusal("bad_request", "A username is 3 to 20 letters, digits, - and _.")
        row = {
            "player_id": guest.id,
            "username": username,
            "folded": username.lower(),
            "password_hash": await self._passwords.hash(password),
        }
        async with self._database.transaction() as connection:
            insert = self._database.insert_new(accounts).values(row)
            if username.lower() in _RESERVED or not (await connection.execute(insert)).rowcount:
                raise Refusal("username_taken", "That username is taken. Choose another.")
            await connection.execute(
                players.update().where(players.c.id == guest.id).values(name=username)
            )
        await self._token_store.refresh(guest.id)
        await self._names.announce_change(guest.id)
        return Player(guest.id, username, username)

    async def sign_in(self, username: str, password: str) -> Credentials:
        player = await self.authenticate(username, password)
        return Credentials(await self._token_store.open_session(player.id), player)

    async def authenticate(self, username: str, password: str) -> Player:
        # Profiles are public, so the quick answer for an unknown name gives nothing away.
        found = await self._find(username)
        if found is None or not await self._passwords.matches(found[1], password):
            raise Refusal("wrong_password", "The username or the password is wrong.")
        return found[0]

    async def change_password(self, bearer: Bearer, current: str, new: str) -> None:
        """Every other session ends."""
        if bearer.player.username is None:
            raise Refusal("account_needed", "A guest has no password.")
        player = await self.authenticate(bearer.player.username, current)
        update = accounts.update().values(password_hash=await self._passwords.hash(new))
        async with self._database.transaction() as connection:
            await connection.execute(update.where(accounts.c.player_id == player.id))
        await self._token_store.revoke(
            player.id, lambda digest, kind: kind == "session" and digest != bearer.digest
        )

    async def is_moderator(self, player: str) -> bool:
        select = sa.select(accounts.c.is_moderator).where(accounts.c.player_id == player)
        async with self._database.transaction() as connection:
            return bool(await connection.scalar(select))

    async def named(self, username: str) -> Player:
        if found := await self._find(username):
            return found[0]
        raise Refusal("not_found", "There is no such player.")

    async def _find(self, username: str) -> tuple[Player, str] | None:
        if not _USERNAME.fullmatch(username := username.strip()):
            return None
        select = sa.select(accounts).where(accounts.c.folded == username.lower())
        async with self._database.transaction() as connection:
            row = (await connection.execute(select)).first()
        return (
            (Player(row.player_id, row.username, row.username), row.password_hash) if row else None
        )


def is_username(text: str) -> bool:
    return _USERNAME.fullmatch(text) is not None
