"""Looking players up as moderators see them."""

from collections.abc import Iterable

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncConnection

from halfboard.game.ids import is_id
from halfboard.game.names import ERASED_NAME
from halfboard.protocol.moderation import Person
from halfboard.refusal import Refusal
from halfboard_gateway.identity.accounts import is_username
from halfboard_gateway.identity.tables import accounts, players

_PEOPLE = sa.select(players, accounts.c.username, accounts.c.is_moderator).select_from(
    players.outerjoin(accounts)
)


async def find_person(connection: AsyncConnection, username_or_id: str) -> Person:
    """An id is longer than any username, so the two cannot be confused. Raises `Refusal`."""
    key = username_or_id.strip()
    if is_id(key) or is_username(key):
        matches = players.c.id == key if is_id(key) else accounts.c.folded == key.lower()
        if row := (await connection.execute(_PEOPLE.where(matches))).mappings().first():
            return _person(row)
    raise Refusal("not_found", "There is no such player.")


async def read_people(connection: AsyncConnection, ids: Iterable[str | None]) -> dict[str, Person]:
    """Return a person for each id, deleted or not."""
    people = {each: Person(each, ERASED_NAME) for each in ids if each}
    rows = await connection.execute(_PEOPLE.where(players.c.id.in_(people)))
    return people | {row["id"]: _person(row) for row in rows.mappings()}


def _person(row: sa.RowMapping) -> Person:
    return Person(
        row["id"], row["name"], row["username"], row["is_banned"], bool(row["is_moderator"])
    )
