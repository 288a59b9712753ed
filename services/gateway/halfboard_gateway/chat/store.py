"""Chat messages and mutes in the database."""

from collections import defaultdict
from collections.abc import Sequence, Set
from typing import NamedTuple

import sqlalchemy as sa

from halfboard.game.ids import new_id
from halfboard.protocol.chat import Mute, RoomKind
from halfboard.refusal import Refusal
from halfboard.runtime.time import now_ms
from halfboard.storage.database import Database
from halfboard_gateway.chat.tables import chat_messages as messages
from halfboard_gateway.chat.tables import chat_mutes as mutes
from halfboard_gateway.core.identity.quotas import count_in_turn
from halfboard_gateway.core.identity.tables import players
from halfboard_gateway.lobby.tables import blocks

KEPT_MS = 30 * 24 * 60 * 60 * 1000
MESSAGES_READ = 300
"""More than are shown, since a reader may not get them all."""
MAX_MUTES = 500


class RoomId(NamedTuple):
    kind: RoomKind
    id: str
    """The game's or the tournament's."""


class StoredMessage(NamedTuple):
    id: str
    room: RoomId
    author: str
    text: str
    at: int
    overseen: Set[str]
    """The games in play of which its author saw everything."""


class ChatStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def add(self, room: RoomId, author: str, text: str, overseen: Sequence[str]) -> None:
        row = {"id": new_id(), "kind": room.kind, "room": room.id, "player_id": author}
        row |= {"text": text, "overseen": " ".join(overseen)}
        async with self._database.transaction() as connection:
            # Two in one millisecond would have no order.
            latest = await connection.scalar(sa.select(sa.func.max(messages.c.at)).where(_in(room)))
            at = max(now_ms(), (latest or 0) + 1)
            await connection.execute(messages.insert(), {**row, "at": at})

    async def latest(self, room: RoomId) -> list[StoredMessage]:
        """Return the oldest first, and none by a banned player."""
        is_banned = sa.exists().where(players.c.id == messages.c.player_id, players.c.is_banned)
        return (await self._select(_in(room) & ~is_banned, limit=MESSAGES_READ))[::-1]

    async def written_by(self, player: str) -> list[StoredMessage]:
        return (await self._select(messages.c.player_id == player))[::-1]

    async def remove_expired(self) -> None:
        await self._database.execute(messages.delete().where(messages.c.at < now_ms() - KEPT_MS))

    async def mute(self, player: str, muted: str) -> None:
        others = (mutes.c.player_id == player) & (mutes.c.muted_id != muted)
        async with self._database.transaction() as connection:
            if await count_in_turn(connection, player, others) >= MAX_MUTES:
                raise Refusal("quota_exceeded", f"You have muted {MAX_MUTES} players already.")
            row = {"player_id": player, "muted_id": muted, "id": new_id()}
            await connection.execute(self._database.insert_new(mutes), row)

    async def unmute(self, player: str, mute_id: str) -> None:
        await self._database.execute(
            mutes.delete().where(mutes.c.player_id == player, mutes.c.id == mute_id)
        )

    async def mutes_by(self, player: str) -> list[Mute]:
        select = (
            sa.select(mutes.c.id, players.c.name)
            .join(players, players.c.id == mutes.c.muted_id)
            .where(mutes.c.player_id == player)
            .order_by(players.c.name)
        )
        return [Mute(*row) for row in await self._database.execute(select)]

    async def mutes_of(self, authors: Set[str]) -> dict[str, set[str]]:
        """Return which of these authors each player has muted or blocked."""
        select = sa.union(
            sa.select(mutes.c.player_id, mutes.c.muted_id).where(mutes.c.muted_id.in_(authors)),
            sa.select(blocks.c.blocker, blocks.c.blocked).where(blocks.c.blocked.in_(authors)),
        )
        found = defaultdict(set)
        async with self._database.transaction() as connection:
            for player, muted in await connection.execute(select):
                found[player].add(muted)
        return found

    async def _select(
        self, which: sa.ColumnElement[bool], limit: int | None = None
    ) -> list[StoredMessage]:
        select = messages.select().where(which).order_by(messages.c.at.desc(), messages.c.id)
        rows = await self._database.execute(select.limit(limit))
        return [
            StoredMessage(
                row.id,
                RoomId(row.kind, row.room),
                row.player_id,
                row.text,
                row.at,
                set(row.overseen.split()),
            )
            for row in rows
        ]


def _in(room: RoomId) -> sa.ColumnElement[bool]:
    return (messages.c.room == room.id) & (messages.c.kind == room.kind)
