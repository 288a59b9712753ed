"""The rows that a database gained after its predecessor was lost, which a restore keeps."""

from typing import Any

import sqlalchemy as sa

from halfboard_archive.tables import games, rating_history, ratings
from halfboard_cli.operations.installation import SCHEMAS

Rows = dict[sa.Table, list[dict[str, Any]]]


def read_newer_rows(connection: sa.Connection) -> Rows:
    """Played games and ratings are left out: the log gives them again, with the right names."""
    uploaded = sa.select(games.c.id).where(games.c.source != "network")
    rows: Rows = {}
    for schema in SCHEMAS:
        schema.upgrade(connection)
        for table in schema.metadata.sorted_tables:
            select = sa.select(table)
            if table is games:
                select = select.where(games.c.source != "network")
            elif "game_id" in table.c:
                select = select.where(table.c.game_id.in_(uploaded))
            if table not in (ratings, rating_history):
                rows[table] = [dict(row) for row in connection.execute(select).mappings()]
    return rows
