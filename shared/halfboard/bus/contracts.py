"""Everything that one service may ask of another."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from halfboard.analysis.artifact import Artifact, Evaluation, Puzzle
from halfboard.bus.endpoint import Endpoint, Topic
from halfboard.game.commands import Command
from halfboard.records.filed import Filed
from halfboard.records.record import Page, Record, Source
from halfboard.rules.terms import Color, Mode

Outcome = Literal["won", "lost", "drawn"]


class Order(Struct, frozen=True):
    game: str
    command: Command
    id: str | None = None
    """Orders with the same id take effect once."""


class PageQuery(Struct, frozen=True):
    player: str
    limit: int
    cursor: str | None
    mode: Mode | None = None
    source: Source | None = None
    color: Color | None = None
    outcome: Outcome | None = None
    name: str | None = None


class Imports(Struct, frozen=True):
    player: str
    games: list[Filed]
    listed_at: int
    """The first game's place in the player's list. The others follow it."""


class PlayersGame(Struct, frozen=True):
    player: str
    game: str


class Notes(Struct, frozen=True):
    pgn: str | None
    revision: Annotated[int, Meta(ge=0, lt=2**31 - 1)]


class NewNotes(PlayersGame, frozen=True):
    notes: Notes


class Analysed(Struct, frozen=True):
    game: str
    artifact: Artifact
    puzzles: list[Puzzle]


class Progress(Struct, frozen=True):
    game: str
    done: int
    total: int


class Position(Struct, frozen=True, rename="camel"):
    start_fen: str
    moves: Annotated[tuple[str, ...], Meta(max_length=1000)] = ()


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
GET_FILED = Endpoint("ask.archive.filed", str, Filed)
ADD_IMPORTS = Endpoint("ask.archive.import", Imports, type(None))
DELETE_IMPORT = Endpoint("ask.archive.delete", PlayersGame, type(None))
GET_NOTES = Endpoint("ask.archive.notes", PlayersGame, Notes)
PUT_NOTES = Endpoint("ask.archive.put_notes", NewNotes, Notes)
GET_ANALYSIS = Endpoint("ask.archive.analysis", str, Artifact)
PUT_ANALYSIS = Endpoint("ask.archive.put_analysis", Analysed, type(None))
LIST_PUZZLES = Endpoint("ask.archive.puzzles", str, list[Puzzle])

# The analysis service
EVALUATE = Endpoint("ask.analysis.evaluate", Position, Evaluation)
PROGRESS = Topic("tell.analysis.progress", Progress)

# The gateway
HOUSE_TOKEN = Endpoint("ask.gateway.house_token", type(None), str)
"""Answers with a token for the seats of the house bots."""
