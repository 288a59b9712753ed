"""The record of a finished game: its players, result and moves."""

from datetime import UTC, datetime, timedelta
from typing import Literal, overload

from halfboard.game.state import Game
from halfboard.protocol.frames import SeatView, Wire
from halfboard.rules.rulesets import RulesName
from halfboard.rules.types import COLORS, Color, Mode, Reason, Result

Source = Literal["solo", "network", "import"]

MAX_LABEL_LENGTH = 255
"""A list shows this many characters of a tag's value. The PGN keeps all of it."""

MIN_RATED_PLIES = 2
"""A game counts for the ratings only once both sides have moved."""

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)


class RecordHeader(Wire, frozen=True, kw_only=True):
    id: str
    source: Source
    mode: Mode
    seats: dict[Color, SeatView]
    result: Result | Literal["*"]
    reason: Reason | None
    started_at: datetime | None
    ended_at: datetime | None
    device_id: str | None = None
    rules: RulesName = "table"
    rated: bool = False
    annulled: bool = False
    event: str | None = None
    """Only an import has an event and a round."""
    round: str | None = None


class Record(RecordHeader, frozen=True, kw_only=True):
    start_fen: str
    moves: tuple[str, ...]


class GameSummary(RecordHeader, frozen=True, kw_only=True):
    """A game as a row of one player's list."""

    you: Color | None
    plies: int


class Page(Wire, frozen=True):
    games: list[GameSummary]
    next: str | None


def record_of(game: Game) -> Record:
    """Return the record of a game played on the network. Raises `ValueError` if unfinished."""
    if game.result is None:
        raise ValueError(f"game {game.id} is not finished")
    return Record(
        id=game.id,
        source="network",
        mode=game.mode,
        rules=game.rules,
        rated=game.rated and game.ply >= MIN_RATED_PLIES,
        seats={c: SeatView(game.seats[c].name, game.seats[c].bot) for c in COLORS},
        result=game.result,
        reason=game.reason,
        started_at=to_datetime(game.started_at),
        ended_at=to_datetime(game.ended_at),
        start_fen=game.start_fen,
        moves=game.moves,
    )


@overload
def to_datetime(milliseconds: int) -> datetime: ...
@overload
def to_datetime(milliseconds: None) -> None: ...
def to_datetime(milliseconds: int | None) -> datetime | None:
    return None if milliseconds is None else _EPOCH + timedelta(milliseconds=milliseconds)


def to_milliseconds(moment: datetime | None) -> int | None:
    return None if moment is None else (moment - _EPOCH) // timedelta(milliseconds=1)
