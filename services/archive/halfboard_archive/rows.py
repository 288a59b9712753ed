"""Between records and rows of `games` and `game_states`."""

from typing import Any

import msgspec
import sqlalchemy as sa

from halfboard.protocol.frames import SeatView
from halfboard.records.final_state import FinalState
from halfboard.records.name_search import search_key
from halfboard.records.record import Record, to_datetime, to_milliseconds
from halfboard.rules.types import Color
from halfboard_archive.tables import games

HEADER_COLUMNS = [
    column
    for column in games.c
    if column.name not in ("start_fen", "moves", "white_key", "black_key", "event_key")
]

_STORED_AS_THEY_ARE = (
    *("id", "source", "mode", "rules", "rated", "event", "round"),
    *("result", "reason", "device_id"),
)


def name_columns(color: Color, name: str) -> dict[str, str]:
    """Return every column that holds a player's name, or something derived from it."""
    side = "white" if color == "w" else "black"
    return {f"{side}_name": name, f"{side}_key": search_key(name)}


def row_of(record: Record) -> dict[str, Any]:
    white, black = record.seats["w"], record.seats["b"]
    return {
        **{name: getattr(record, name) for name in _STORED_AS_THEY_ARE},
        "event_key": search_key(record.event or ""),
        "start_fen": record.start_fen,
        "moves": " ".join(record.moves),
        "plies": len(record.moves),
        **name_columns("w", white.name),
        "white_bot": white.bot,
        **name_columns("b", black.name),
        "black_bot": black.bot,
        "started_at": to_milliseconds(record.started_at),
        "ended_at": to_milliseconds(record.ended_at),
    }


def header_of(row: sa.RowMapping) -> dict[str, Any]:
    return {
        **{name: row[name] for name in _STORED_AS_THEY_ARE},
        "seats": {
            "w": SeatView(row["white_name"], row["white_bot"]),
            "b": SeatView(row["black_name"], row["black_bot"]),
        },
        "annulled": row["annulled_at"] is not None,
        "started_at": to_datetime(row["started_at"]),
        "ended_at": to_datetime(row["ended_at"]),
    }


def record_from(row: sa.RowMapping) -> Record:
    return Record(**header_of(row), start_fen=row["start_fen"], moves=tuple(row["moves"].split()))


def state_row(state: FinalState) -> dict[str, Any]:
    return {
        "game_id": state.id,
        "state": msgspec.json.encode(state).decode(),
        "is_public": state.public or state.tournament is not None,
    }
