"""Which usernames can be had, and keeping guests from passing for them."""

import re
import unicodedata

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncConnection

from halfboard.protocol.house_bots import HOUSE_BOTS
from halfboard.protocol.names import MAX_NAME_LENGTH
from halfboard.refusal import Refusal
from halfboard_gateway.core.identity.tables import accounts, players

GUEST_MARK = " (guest)"

_USERNAME = re.compile(r"[A-Za-z0-9_-]{3,20}")
"""Other letters would let one name pass for another."""
_RULE = "A username has 3 to 20 characters: the letters A to Z without accents, digits, - and _."
_OFFICIAL = {"halfboard", "moderator", "admin"}
_RESERVED = {"guest", "house", *_OFFICIAL, *HOUSE_BOTS}
# Cyrillic and Greek letters that are drawn like Latin ones.
_LOOKALIKES = str.maketrans(
    "АВЕКМНОРСТУХЅІЈаеорсухѕіјԁһӏΑΒΕΖΗΙΚΜΝΟΡΤΥΧαικνορυı",
    "ABEKMHOPCTYXSIJaeopcyxsijdhlABEZHIKMNOPTYXaikvopui",
)
# Unicode counts these as letters, but they are drawn as blanks.
_FILLERS = "\u115f\u1160"


class UsernameTaken(Refusal):
    def __init__(self) -> None:
        super().__init__("username_taken", "That username is taken. Choose another.")


def read_username(typed: str) -> str:
    """Return a username that may be chosen if it is free, or raise `Refusal`."""
    username = typed.strip()
    if not _USERNAME.fullmatch(username):
        raise Refusal("bad_request", _RULE)
    if username.lower() in _RESERVED:
        raise UsernameTaken
    return username


def has_username(typed: str) -> sa.ColumnElement[bool]:
    username = typed.strip()
    return accounts.c.folded == username.lower() if _USERNAME.fullmatch(username) else sa.false()


async def guest_name(connection: AsyncConnection, name: str) -> str:
    """Return the name, marked if it looks like an account's.

    It is not refused, because programs and browsers send a name that they chose long ago.
    """
    look = _look_of(name)
    is_taken = await connection.scalar(sa.select(accounts.c.player_id).where(has_username(look)))
    if is_taken or look in _OFFICIAL:
        return name[: MAX_NAME_LENGTH - len(GUEST_MARK)] + GUEST_MARK
    return name


async def mark_guests_called(connection: AsyncConnection, username: str) -> list[str]:
    """Mark the guests who had this name before an account took it, and return their ids."""
    is_guest = ~sa.exists().where(accounts.c.player_id == players.c.id)
    mark = (
        players.update()
        .where(sa.func.lower(players.c.name) == username.lower(), is_guest)
        .values(name=players.c.name + GUEST_MARK)
    )
    return list(await connection.scalars(mark.returning(players.c.id)))


def _look_of(name: str) -> str:
    """Drop accents, spaces, punctuation and whatever is invisible."""
    plain = unicodedata.normalize("NFKD", name).translate(_LOOKALIKES)
    return "".join(c for c in plain if (c.isalnum() or c in "-_") and c not in _FILLERS).lower()
