"""Counting a player's rows against a quota, so that parallel requests cannot all pass it."""

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncConnection

from halfboard_gateway.core.identity.tables import players


async def count_in_turn(
    connection: AsyncConnection, player: str, *rows: sa.ColumnElement[bool]
) -> int:
    """Count the matching rows. The player's other requests wait until this transaction ends."""
    lock = players.update().where(players.c.id == player).values(name=players.c.name)
    await connection.execute(lock)
    return await connection.scalar(sa.select(sa.func.count()).where(*rows)) or 0
