"""Who has blocked whom. A block goes when either player is deleted."""

from collections.abc import Collection

import sqlalchemy as sa

from halfboard.game.ids import derived_id
from halfboard.protocol.lobby import BlockedPlayer
from halfboard.refusal import Refusal
from halfboard.storage.database import Database
from halfboard_gateway.core.identity.quotas import count_in_turn
from halfboard_gateway.core.identity.tables import accounts, players
from halfboard_gateway.lobby.tables import blocks

MAX_BLOCKED = 500


class Blocks:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def has_blocked(self, blocker: str, other: str) -> bool:
        select = sa.select(blocks).where(blocks.c.blocker == blocker, blocks.c.blocked == other)
        return (await self._database.execute(select)).first() is not None

    async def kept_apart(self, player: str, others: Collection[str]) -> set[str]:
        """Return those of the others who have blocked the player, or whom the player has."""
        blocker, blocked = blocks.c.blocker, blocks.c.blocked
        either_way = sa.union(
            sa.select(blocked).where(blocker == player, blocked.in_(others)),
            sa.select(blocker).where(blocked == player, blocker.in_(others)),
        )
        return set((await self._database.execute(either_way)).scalars())

    async def blocked_by(self, blocker: str) -> dict[str, BlockedPlayer]:
        """Return them by player id, in the order of their names."""
        select = (
            sa.select(players.c.id, players.c.name, accounts.c.username)
            .select_from(blocks.join(players, blocks.c.blocked == players.c.id))
            .outerjoin(accounts, accounts.c.player_id == players.c.id)
            .where(blocks.c.blocker == blocker)
            .order_by(sa.func.lower(players.c.name))
        )
        rows = await self._database.execute(select)
        return {
            row.id: BlockedPlayer(derived_id("block", blocker, row.id), row.name, row.username)
            for row in rows
        }

    async def add(self, blocker: str, other: str) -> None:
        """Does nothing if the other player has been deleted."""
        if blocker == other:
            raise Refusal("bad_request", "You cannot block yourself.")
        others = (blocks.c.blocker == blocker) & (blocks.c.blocked != other)
        pair = sa.select(sa.literal(blocker), players.c.id).where(players.c.id == other)
        insert = self._database.insert_new(blocks).from_select(["blocker", "blocked"], pair)
        async with self._database.transaction() as connection:
            if await count_in_turn(connection, blocker, others) >= MAX_BLOCKED:
                raise Refusal("too_many_blocks", f"You can block at most {MAX_BLOCKED} players.")
            await connection.execute(insert)

    async def remove(self, blocker: str, username_or_id: str) -> None:
        wanted = username_or_id.lower()
        for other, listed in (await self.blocked_by(blocker)).items():
            if wanted in (listed.id, (listed.username or "").lower()):
                delete = blocks.delete().where(
                    blocks.c.blocker == blocker, blocks.c.blocked == other
                )
                await self._database.execute(delete)
