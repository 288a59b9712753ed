"""What an imported game's tags and moves put into its record."""

from contextlib import suppress
from datetime import UTC, datetime

from halfboard.game.ids import derived_id
from halfboard.pgn.game import PgnGame
from halfboard.protocol.frames import SeatView
from halfboard.records.name_search import is_found
from halfboard.records.record import MAX_LABEL_LENGTH, Record
from halfboard.rules.types import COLORS, Color

UNKNOWN_NAME = "?"

_SIDES: dict[str, Color] = {"w": "w", "white": "w", "b": "b", "black": "b"}


def import_id(owner: str, text: str) -> str:
    return derived_id("import", owner, text)


def imported_record(game: PgnGame, text: str, owner: str = "") -> Record:
    """Return the record of a game whose clean PGN is `text`. The same text gives the same id."""
    return Record(
        id=import_id(owner, text),
        source="import",
        mode="vanilla",
        seats={
            "w": SeatView(game.tag("White") or UNKNOWN_NAME),
            "b": SeatView(game.tag("Black") or UNKNOWN_NAME),
        },
        result=game.result,
        reason=None,
        started_at=_start(game),
        ended_at=None,
        event=label_of(game.tag("Event")),
        round=label_of(game.tag("Round")),
        start_fen=game.start_fen,
        moves=game.moves,
    )


def label_of(tag: str | None) -> str | None:
    """Return a tag's value as a list shows it, or None if it is unknown or does not apply."""
    return tag.strip()[:MAX_LABEL_LENGTH] if tag and tag.strip("?.- ") else None


def side_in(record: Record, side: str) -> Color | None:
    """Return the colour that `side` names: outright, or by the name of just one of the players."""
    if color := _SIDES.get(side.strip().lower()):
        return color
    named = [color for color in COLORS if is_found(record.seats[color].name, side)]
    return named[0] if len(named) == 1 else None


def _start(game: PgnGame) -> datetime | None:
    utc_date = game.tag("UTCDate")
    for written in (f"{utc_date} {game.tag('UTCTime')}", f"{game.tag('Date') or utc_date} 0:0:0"):
        with suppress(ValueError):
            spelled = written.replace("-", ".").replace("/", ".")
            return datetime.strptime(spelled, "%Y.%m.%d %H:%M:%S").replace(tzinfo=UTC)
    return None
