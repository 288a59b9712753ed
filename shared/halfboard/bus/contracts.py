"""Everything that one service may ask of another."""

from typing import Literal

from msgspec import Struct

from halfboard.analysis.artifact import Artifact, Evaluation, Puzzle
from halfboard.analysis.fair.artifact import FairReview
from halfboard.bus.endpoint import Endpoint, Topic
from halfboard.game.commands import Command
from halfboard.protocol.lobby import Lobby, Standing
from halfboard.protocol.position import Position
from halfboard.protocol.review import Notes
from halfboard.records.filed import Filed
from halfboard.records.record import Page, Record, Source
from halfboard.records.solo import SoloGame
from halfboard.rules.terms import Color, Mode

Outcome = Literal["won", "lost", "drawn"]


class Order(Struct, frozen=True):
    game: str
    command: Command
    id: str | None = None
    """Orders with the same id take effect once."""
    expires_at: int | None = None
    """A worker that wakes from a pause must not act on what has been answered since."""
    is_overheard: bool = False
    """The caller follows the game's log, so a new entry there is reply enough."""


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


class NewNotes(PlayersGame, frozen=True):
    notes: Notes


class Analysed(Struct, frozen=True):
    game: str
    artifact: Artifact
    puzzles: list[Puzzle]


class FairlyReviewed(Struct, frozen=True):
    game: str
    review: FairReview


class Progress(Struct, frozen=True):
    game: str
    done: int
    total: int
    is_fair: bool = False


class Solo(Struct, frozen=True):
    player: str
    game: SoloGame


class RatingQuery(Struct, frozen=True):
    player: str
    mode: Mode


class TokensChanged(Struct, frozen=True):
    digests: list[str]
    are_revoked: bool


class LobbyPart(Struct, frozen=True):
    gateway: str
    lobby: Lobby


class Spent(Struct, frozen=True):
    """One use of something that is rationed."""

    gateway: str
    what: str
    who: str
    seconds: float


class Present(Struct, frozen=True):
    seats: list[tuple[str, Color]]
    """Game ids, each with a colour whose player has a socket open."""


# The game service
EXECUTE = Endpoint("ask.game.execute", Order, int)
"""Sharded by partition: use `orders.place`. Answers with the game's version once it is stored."""
IS_PLAYABLE = Endpoint("ask.game.playable", type(None), bool)
ERASE_NAME = Endpoint("ask.game.erase", PlayersGame, type(None))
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
GET_FAIR = Endpoint("ask.archive.fair", str, FairReview)
PUT_FAIR = Endpoint("ask.archive.put_fair", FairlyReviewed, type(None))
LIST_PUZZLES = Endpoint("ask.archive.puzzles", str, list[Puzzle])
ADD_SOLO = Endpoint("ask.archive.solo", Solo, type(None))
LIST_HELD = Endpoint("ask.archive.held", PlayersGame, list[str])
GET_RATING = Endpoint("ask.archive.rating", RatingQuery, int)
GET_STANDINGS = Endpoint("ask.archive.standings", str, dict[Mode, Standing])

# The analysis service
EVALUATE = Endpoint("ask.analysis.evaluate", Position, Evaluation)
PROGRESS = Topic("tell.analysis.progress", Progress)

# The gateway
HOUSE_TOKEN = Endpoint("ask.gateway.house_token", type(None), str)
"""Answers with a token for the seats of the house bots."""
TOKENS_CHANGED = Topic("tell.gateway.tokens", TokensChanged)
LOBBY = Topic("tell.gateway.lobby", LobbyPart)
SPENT = Topic("tell.gateway.spent", Spent)
