"""Linking a board to a player, and leaving it a position to set up."""

import re
import secrets

import msgspec
import sqlalchemy as sa

from halfboard.game.ids import new_id
from halfboard.protocol.frames import Wire
from halfboard.protocol.position import Position
from halfboard.refusal import Refusal
from halfboard.runtime.time import now_ms
from halfboard.storage.database import Database
from halfboard_gateway.boards.tables import board_links, board_positions
from halfboard_gateway.core.identity.tokens import TokenInfo, TokenStore, add_token
from halfboard_gateway.core.identity.types import digest_of, new_token

LINK_SECONDS = 600

# Without vowels a code spells no word, and without digits no two characters look alike.
_CODE_LETTERS = "BCDFGHJKLMNPQRSTVWXZ"
_CODE_LENGTH = 8


class Link(Wire, frozen=True):
    code: str
    token: str
    expires_in: int


class SentPosition(Wire, frozen=True):
    id: str
    start_fen: str
    moves: tuple[str, ...]


class Boards:
    def __init__(self, database: Database, token_store: TokenStore) -> None:
        self._database = database
        self._token_store = token_store

    async def begin_link(self, name: str) -> Link:
        """Return a code for the board to show, and a token that works once a player enters it."""
        code = "".join(secrets.choice(_CODE_LETTERS) for _ in range(_CODE_LENGTH))
        token, now = new_token(), now_ms()
        row = {"code": code, "digest": digest_of(token), "label": name}
        async with self._database.transaction() as connection:
            await connection.execute(board_links.delete().where(board_links.c.expires_at < now))
            await connection.execute(
                board_links.insert(), {**row, "expires_at": now + LINK_SECONDS * 1000}
            )
        return Link(f"{code[:4]}-{code[4:]}", token, LINK_SECONDS)

    async def cancel_link(self, token: str) -> None:
        """Make the code that came with this token useless, unless it has been entered."""
        cancel = board_links.delete().where(board_links.c.digest == digest_of(token))
        await self._database.execute(cancel)

    async def claim(self, player: str, typed: str) -> TokenInfo:
        code = re.sub("[^A-Z0-9]", "", typed.upper())
        take = board_links.delete().where(
            board_links.c.code == code, board_links.c.expires_at >= now_ms()
        )
        async with self._database.transaction() as connection:
            link = (await connection.execute(take.returning(*board_links.c))).first()
            if link is None:
                raise Refusal("not_found", "No board shows that code. Check it, or get a new one.")
            return await add_token(connection, player, link.digest, "board", link.label)

    async def send(self, digest: str, position: Position) -> None:
        sent = msgspec.json.encode(
            SentPosition(new_id(), position.start_fen, position.moves)
        ).decode()
        row = {"digest": digest, "position": sent}
        async with self._database.transaction() as connection:
            await connection.execute(self._database.insert_new(board_positions), row)
            await connection.execute(
                board_positions.update().where(board_positions.c.digest == digest).values(row)
            )

    async def last_sent(self, digest: str) -> SentPosition | None:
        select = sa.select(board_positions.c.position).where(board_positions.c.digest == digest)
        sent = await self._database.scalar(select)
        return msgspec.json.decode(sent, type=SentPosition) if sent else None
