"""Between records and rows of `games`."""

from typing import Any

import sqlalchemy as sa

from halfboard.protocol.frames import SeatView
from halfboard.records.record import Record, to_datetime, to_milliseconds


def row_of(record: Record) -> dict[str, Any]:
    white, black = record.seats["w"], record.seats["b"]
    return {
        "id": record.id,
        "source": record.source,
        "mode": record.mode,
        "rules": record.rules,
        "start_fen": record.start_fen,
        "moves": " ".join(record.moves),
        "plies": len(record.moves),
        "white_name": white.name,
        "white_bot": white.bot,
        "black_name": black.name,
        "black_bot": black.bot,
        "result": record.result,
        "reason": record.reason,
        "started_at": to_milliseconds(record.started_at),
        "ended_at": to_milliseconds(record.ended_at),
        "device_id": record.device_id,
    }


def header_of(row: sa.RowMapping) -> dict[str, Any]:
    return {
        **{
            name: row[name]
            for name in ("id", "source", "mode", "rules", "result", "reason", "device_id")
        },
        "seats": {
            "w": SeatView(row["white_name"], row["white_bot"]),
            "b": SeatView(row["black_name"], row["black_bot"]),
        },
        "started_at": to_datetime(row["started_at"]),
        "ended_at": to_datetime(row["ended_at"]),
    }


def record_from(row: sa.RowMapping) -> Record:
    return Record(**header_of(row), start_fen=row["start_fen"], moves=tuple(row["moves"].split()))
