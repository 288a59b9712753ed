"""Limiting how much each player imports."""

from collections.abc import Mapping

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncConnection

from halfboard.bus.contracts import ImportSizes
from halfboard.refusal import Refusal
from halfboard.storage.database import Database
from halfboard_archive.tables import game_players, game_texts, import_usage

MEGABYTE = 1_000_000
GAME_OVERHEAD = 1000
"""Added to the length of each game's PGN, since even an empty game takes several rows."""


class ImportQuota:
    def __init__(self, database: Database, megabytes: float) -> None:
        self._database = database
        self._megabytes = megabytes

    async def check(self, sizes: ImportSizes) -> None:
        """Raise `Refusal` unless all of the games fit."""
        async with self._database.transaction() as connection:
            await self._usage_with(connection, sizes.player, sizes.lengths)

    async def charge(
        self, connection: AsyncConnection, player: str, lengths: Mapping[str, int]
    ) -> None:
        """Count the games that this transaction is about to add, or raise `Refusal`."""
        size = await self._usage_with(connection, player, lengths)
        theirs = import_usage.update().where(import_usage.c.player_id == player)
        await connection.execute(theirs.values(size=size))

    async def _usage_with(
        self, connection: AsyncConnection, player: str, lengths: Mapping[str, int]
    ) -> int:
        used = await self.lock(connection, player)
        texts = sa.select(game_texts.c.game_id).where(game_texts.c.game_id.in_(lengths))
        stored = set(await connection.scalars(texts))
        added = sum(size + GAME_OVERHEAD for game, size in lengths.items() if game not in stored)
        if added and used + added > self._megabytes * MEGABYTE:
            raise Refusal(
                "quota_exceeded",
                f"These games do not fit: your imports may take {self._megabytes:g} MB, and take "
                f"{used / MEGABYTE:.1f} MB now. Delete some, or import fewer.",
            )
        return used + added

    async def lock(self, connection: AsyncConnection, player: str) -> int:
        """Make the player's other imports wait for this transaction, and return their usage."""
        await connection.execute(self._database.insert_new(import_usage), {"player_id": player})
        # Writing to the player's row makes concurrent imports count one after the other.
        theirs = import_usage.update().where(import_usage.c.player_id == player)
        used: int | None = await connection.scalar(
            theirs.values(size=import_usage.c.size).returning(import_usage.c.size)
        )
        if used is None:
            total = (
                sa.select(sa.func.sum(sa.func.length(game_texts.c.pgn) + GAME_OVERHEAD))
                .join_from(game_players, game_texts, game_players.c.game_id == game_texts.c.game_id)
                .where(game_players.c.player_id == player)
            )
            used = await connection.scalar(total) or 0
            await connection.execute(theirs.values(size=used))
        return used


async def forget_usage(connection: AsyncConnection, game_id: str) -> None:
    """Have the usage of the game's owner counted afresh at their next import."""
    owners = sa.select(game_players.c.player_id).where(game_players.c.game_id == game_id)
    await connection.execute(
        import_usage.update().where(import_usage.c.player_id.in_(owners)).values(size=None)
    )
