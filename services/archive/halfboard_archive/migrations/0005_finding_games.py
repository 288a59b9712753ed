"""Search keys for names, an import's event and round, and whether a game was rated."""

import re

import sqlalchemy as sa
from alembic import op

from halfboard.records.imports.header import label_of
from halfboard.records.name_search import search_key

revision = "0005"
down_revision = "0004"

GAMES_AT_A_TIME = 200

# An import's text begins with its tags as Halfboard wrote them: one to a line, then a blank line.
_TAG = re.compile(r'^\[(Event|Round) "(.*)"\]$', re.MULTILINE)
_ESCAPE = re.compile(r"\\(.)")

_NEXT_GAMES = sa.text("""
    SELECT id, white_name, black_name, pgn FROM games LEFT JOIN game_texts ON game_id = id
    WHERE id > :after ORDER BY id LIMIT :count
""")
_FILL = sa.text("""
    UPDATE games SET white_key = :white, black_key = :black, event = :event, round = :round
    WHERE id = :id
""")
# A rated game left a point at the moment of its end in the history of each player who remains.
_MARK_RATED = sa.text("""
    UPDATE games SET rated = TRUE WHERE id IN (
        SELECT seat.game_id FROM rating_history AS past
        JOIN game_players AS seat ON seat.player_id = past.player_id AND seat.listed_at = past.at
        JOIN games AS game ON game.id = seat.game_id AND game.mode = past.mode
        WHERE game.source = 'network' AND game.white_bot IS NULL AND game.black_bot IS NULL
        GROUP BY seat.game_id
        HAVING count(DISTINCT seat.player_id)
            = (SELECT count(*) FROM game_players WHERE game_id = seat.game_id)
    )
""")


def upgrade() -> None:
    op.add_column(
        "games", sa.Column("rated", sa.Boolean, nullable=False, server_default=sa.false())
    )
    for name in ("event", "round"):
        op.add_column("games", sa.Column(name, sa.Text))
    for name in ("white_key", "black_key"):
        op.add_column("games", sa.Column(name, sa.Text, nullable=False, server_default=""))

    connection = op.get_bind()
    connection.execute(_MARK_RATED)
    after = ""
    while rows := connection.execute(_NEXT_GAMES, {"after": after, "count": GAMES_AT_A_TIME}).all():
        connection.execute(_FILL, [_derived(*row) for row in rows])
        after = rows[-1].id


def _derived(game_id: str, white: str, black: str, pgn: str | None) -> dict[str, str | None]:
    head = (pgn or "").partition("\n\n")[0]
    tags = {name: _ESCAPE.sub(r"\1", value) for name, value in _TAG.findall(head)}
    return {
        "id": game_id,
        "white": search_key(white),
        "black": search_key(black),
        "event": label_of(tags.get("Event")),
        "round": label_of(tags.get("Round")),
    }
