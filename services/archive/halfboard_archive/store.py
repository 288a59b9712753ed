"""Reading and writing finished games."""

import re
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any

import msgspec
import sqlalchemy as sa

from halfboard.bus.contracts import PageQuery
from halfboard.protocol.frames import SeatView
from halfboard.records.details import Details
from halfboard.records.record import Listing, Page, Record, to_milliseconds, to_moment
from halfboard.refusal import Refusal
from halfboard.rules.terms import Color
from halfboard.storage.database import Database, open_database
from halfboard_archive.tables import game_details, game_players, games

_CURSOR = re.compile(r"([0-9]{1,15})-([a-z2-7]{1,64})")
_LISTED_COLUMNS = [column for column in games.c if column.name not in ("start_fen", "moves")]


class Archive:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def add(self, record: Record, details: Details, players: Mapping[str, Color]) -> None:
        """Store the game and list it for its players. Adding it again changes nothing."""
        listed_at = to_milliseconds(record.ended_at)
        rows: dict[sa.Table, list[dict[str, Any]]] = {
            games: [_row(record)],
            game_details: [
                {"game_id": record.id, "details": msgspec.json.encode(details).decode()}
            ],
            game_players: [
                {"game_id": record.id, "player_id": player, "color": color, "listed_at": listed_at}
                for player, color in players.items()
            ],
        }
        async with self._database.transaction() as connection:
            for table, values in rows.items():
                await connection.execute(self._database.insert_new(table), values)

    async def record(self, game_id: str) -> Record:
        async with self._database.transaction() as connection:
            found = await connection.execute(sa.select(games).where(games.c.id == game_id))
        row = found.mappings().first()
        if row is None:
            raise Refusal("not_archived", "The record is ready once the game is over.")
        moves = tuple(row["moves"].split())
        return Record(**_provenance(row), start_fen=row["start_fen"], moves=moves)

    async def page(self, query: PageQuery) -> Page:
        listed = game_players.c
        select = (
            sa.select(*_LISTED_COLUMNS, listed.color, listed.listed_at)
            .join_from(game_players, games)
            .where(listed.player_id == query.player)
            .order_by(listed.listed_at.desc(), listed.game_id.desc())
            .limit(query.limit + 1)
        )
        if query.cursor:
            select = select.where(
                sa.tuple_(listed.listed_at, listed.game_id) < _place(query.cursor)
            )
        async with self._database.transaction() as connection:
            found = (await connection.execute(select)).mappings().all()
        rows = found[: query.limit]
        return Page(
            [Listing(**_provenance(row), you=row["color"], plies=row["plies"]) for row in rows],
            f"{rows[-1]['listed_at']}-{rows[-1]['id']}" if len(found) > len(rows) else None,
        )


@asynccontextmanager
async def open_archive(url: str) -> AsyncIterator[Archive]:
    async with open_database(url, "archive", Path(__file__).parent / "migrations") as database:
        yield Archive(database)


def _place(cursor: str) -> sa.Tuple:
    if match := _CURSOR.fullmatch(cursor):
        return sa.tuple_(sa.literal(int(match[1]), sa.BigInteger), sa.literal(match[2]))
    raise Refusal("bad_request", "The cursor must be the `next` of an earlier page.")


def _row(record: Record) -> dict[str, Any]:
    white, black = record.seats["w"], record.seats["b"]
    return {
        "id": record.id,
        "source": record.source,
        "mode": record.mode,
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


def _provenance(row: sa.RowMapping) -> dict[str, Any]:
    return {
        **{name: row[name] for name in ("id", "source", "mode", "result", "reason", "device_id")},
        "seats": {
            "w": SeatView(row["white_name"], row["white_bot"]),
            "b": SeatView(row["black_name"], row["black_bot"]),
        },
        "started_at": to_moment(row["started_at"]),
        "ended_at": to_moment(row["ended_at"]),
    }
