"""Players, and the tokens that stand for them."""

import hashlib
import secrets
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

import sqlalchemy as sa

from halfboard.bots.roster import HOUSE_PLAYER
from halfboard.game.events import Seat
from halfboard.game.ids import new_id
from halfboard.protocol.frames import Wire
from halfboard.runtime.time import now_ms
from halfboard.storage.database import Database, open_database
from halfboard_gateway.identity.tables import players, tokens

_TOKEN_BYTES = 32


class Player(Wire, frozen=True):
    id: str
    name: str

    @property
    def seat(self) -> Seat:
        return Seat(self.id, self.name)

    @property
    def is_house(self) -> bool:
        return self.id == HOUSE_PLAYER


class Credentials(Wire, frozen=True):
    token: str
    player: Player


class Players:
    def __init__(self, database: Database) -> None:
        self.database = database

    async def add_guest(self, name: str) -> Credentials:
        return await self._issue(Player(new_id(), name))

    async def house_token(self) -> str:
        return (await self._issue(Player(HOUSE_PLAYER, "House"))).token

    async def identify(self, token: str | None) -> Player | None:
        if not token:
            return None
        select = (
            sa.select(players.c.id, players.c.name)
            .join_from(tokens, players)
            .where(tokens.c.digest == _digest(token))
        )
        async with self.database.transaction() as connection:
            row = (await connection.execute(select)).first()
        return Player(*row) if row else None

    async def rename(self, player: Player, name: str) -> Player:
        async with self.database.transaction() as connection:
            await connection.execute(
                players.update().where(players.c.id == player.id).values(name=name)
            )
        return Player(player.id, name)

    async def check_reachable(self) -> None:
        async with self.database.transaction() as connection:
            await connection.execute(sa.select(1))

    async def _issue(self, player: Player) -> Credentials:
        token, now = secrets.token_urlsafe(_TOKEN_BYTES), now_ms()
        async with self.database.transaction() as connection:
            await connection.execute(
                self.database.insert_new(players),
                {"id": player.id, "name": player.name, "created_at": now},
            )
            await connection.execute(
                tokens.insert(),
                {"digest": _digest(token), "player_id": player.id, "created_at": now},
            )
        return Credentials(token, player)


@asynccontextmanager
async def open_players(url: str) -> AsyncIterator[Players]:
    async with open_database(url, "gateway", Path(__file__).parent / "migrations") as database:
        yield Players(database)


def _digest(token: str) -> str:
    """A token is 256 random bits, so a fast, unsalted hash is as good as any."""
    return hashlib.sha256(token.encode()).hexdigest()
