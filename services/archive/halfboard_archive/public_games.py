"""Reading every finished game that was in the lobby or a tournament."""

from collections.abc import AsyncIterator
from datetime import datetime
from typing import NamedTuple

import msgspec
import sqlalchemy as sa

from halfboard.records.details import Details
from halfboard.records.dump import GameToDump
from halfboard.records.final_state import FinalState
from halfboard.records.record import to_milliseconds
from halfboard.rules.rulesets import RulesName
from halfboard.rules.types import Mode
from halfboard.storage.database import Database
from halfboard_archive.rows import record_from
from halfboard_archive.tables import game_details, game_states, games

GAMES_AT_A_TIME = 100


class Selection(NamedTuple):
    mode: Mode | None = None
    rules: RulesName | None = None
    since: datetime | None = None


async def public_games(database: Database, selection: Selection) -> AsyncIterator[list[GameToDump]]:
    """Yield batches in the order in which the games ended.

    No transaction stays open between them, so that a slow reader does not hold up the database.
    """
    in_order = games.c.ended_at, games.c.id
    chosen = sa.select(games.c.id).join(game_states).where(game_states.c.is_public)
    if selection.mode:
        chosen = chosen.where(games.c.mode == selection.mode)
    if selection.rules:
        chosen = chosen.where(games.c.rules == selection.rules)
    if selection.since:
        chosen = chosen.where(games.c.ended_at >= to_milliseconds(selection.since))
    async with database.transaction(timeout_seconds=None) as connection:
        ids = list(await connection.scalars(chosen.order_by(*in_order)))

    whole = sa.select(games, game_details.c.details, game_states.c.state).select_from(
        games.join(game_details).join(game_states)
    )
    for start in range(0, len(ids), GAMES_AT_A_TIME):
        batch = whole.where(games.c.id.in_(ids[start : start + GAMES_AT_A_TIME]))
        rows = (await database.execute(batch.order_by(*in_order))).mappings().all()
        yield [_game_from(row) for row in rows]


def _game_from(row: sa.RowMapping) -> GameToDump:
    return GameToDump(
        record_from(row),
        msgspec.json.decode(row["details"], type=Details),
        msgspec.json.decode(row["state"], type=FinalState),
        is_annulled=row["annulled_at"] is not None,
    )
