"""Everything that one service may ask of another."""

from msgspec import Struct

from halfboard.bus.endpoint import Endpoint, Topic
from halfboard.game.commands import Command
from halfboard.records.record import Page, Record
from halfboard.rules.terms import Color


class Order(Struct, frozen=True):
    game: str
    command: Command
    id: str | None = None
    """Orders with the same id take effect once."""


class PageQuery(Struct, frozen=True):
    player: str
    limit: int
    cursor: str | None


class Present(Struct, frozen=True):
    seats: list[tuple[str, Color]]
    """Game ids, each with a colour whose player has a socket open."""


# The game service
EXECUTE = Endpoint("ask.game.execute", Order, int)
"""Answers with the game's version once the order's events are stored."""
COUNT_LIVE = Endpoint("ask.game.count", type(None), int)
PRESENCE = Topic("tell.game.presence", Present)

# The archive
GET_RECORD = Endpoint("ask.archive.record", str, Record)
LIST_GAMES = Endpoint("ask.archive.list", PageQuery, Page)

# The gateway
HOUSE_TOKEN = Endpoint("ask.gateway.house_token", type(None), str)
"""Answers with a token for the seats of the house bots."""
