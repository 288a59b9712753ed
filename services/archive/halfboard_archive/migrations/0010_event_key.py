"""A search key for each game's event."""

import sqlalchemy as sa
from alembic import op

from halfboard.records.name_search import search_key

revision = "0010"
down_revision = "0009"

GAMES_AT_A_TIME = 1000

_NEXT_GAMES = sa.text(
    "SELECT id, event FROM games WHERE id > :after AND event IS NOT NULL ORDER BY id LIMIT :count"
)
_FILL = sa.text("UPDATE games SET event_key = :key WHERE id = :id")


def upgrade() -> None:
    op.add_column("games", sa.Column("event_key", sa.Text, nullable=False, server_default=""))
    connection = op.get_bind()
    after = ""
    while rows := connection.execute(_NEXT_GAMES, {"after": after, "count": GAMES_AT_A_TIME}).all():
        connection.execute(_FILL, [{"id": row.id, "key": search_key(row.event)} for row in rows])
        after = rows[-1].id
