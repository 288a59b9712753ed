"""Creating, renaming and deleting players."""

from sqlalchemy.ext.asyncio import AsyncConnection

from halfboard.game.ids import new_id
from halfboard.protocol.house_bots import HOUSE_PLAYER
from halfboard.refusal import Refusal
from halfboard.runtime.time import now_ms
from halfboard.storage.database import Database
from halfboard_gateway.identity.names import NameDirectory
from halfboard_gateway.identity.tables import accounts, players, tokens
from halfboard_gateway.identity.tokens import TokenStore, add_token
from halfboard_gateway.identity.types import Credentials, Player, digest_of, new_token
from halfboard_gateway.identity.usernames import guest_name


class Players:
    def __init__(self, database: Database, token_store: TokenStore, names: NameDirectory) -> None:
        self._names = names
        self._database = database
        self._token_store = token_store

    async def add_guest(self, name: str) -> Credentials:
        token = new_token()
        async with self._database.transaction() as connection:
            player = Player(new_id(), await guest_name(connection, name))
            await connection.execute(players.insert(), _row(player))
            await add_token(connection, player.id, digest_of(token), "session")
        return Credentials(token, player)

    async def house_token(self) -> str:
        async with self._database.transaction() as connection:
            house = _row(Player(HOUSE_PLAYER, "House"))
            await connection.execute(self._database.insert_new(players), house)
        return await self._token_store.open_session(HOUSE_PLAYER)

    async def rename(self, player: Player, name: str) -> Player:
        if player.username:
            raise Refusal("already_registered", "With an account, your name is your username.")
        async with self._database.transaction() as connection:
            name = await guest_name(connection, name)
            await connection.execute(
                players.update().where(players.c.id == player.id).values(name=name)
            )
        await self.announce_names([player.id])
        return Player(player.id, name)

    async def announce_names(self, renamed: list[str]) -> None:
        for player in renamed:
            await self._token_store.refresh(player)
            await self._names.announce_change(player)

    async def delete(self, player: str) -> None:
        await self._token_store.revoke(player, lambda *_: True)
        async with self._database.transaction() as connection:
            await delete_rows(connection, player)
        await self._names.announce_change(player)
        await self._database.flush_deletions()


async def delete_rows(connection: AsyncConnection, player: str) -> None:
    for table in (tokens, accounts):
        await connection.execute(table.delete().where(table.c.player_id == player))
    await connection.execute(players.delete().where(players.c.id == player))


def _row(player: Player) -> dict[str, object]:
    now = now_ms()
    return {"id": player.id, "name": player.name, "created_at": now, "in_use_at": now}
