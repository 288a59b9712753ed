"""Games' final states; and no deleted player's name in anyone's notes."""

import re

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"

_ERASED = "Deleted player"


def upgrade() -> None:
    op.create_table(
        "game_states",
        sa.Column("game_id", sa.Text, sa.ForeignKey("games.id"), primary_key=True),
        sa.Column("state", sa.Text, nullable=False),
    )
    op.drop_table("aborted_seats")
    connection = op.get_bind()
    for side in ("White", "Black"):
        affected = sa.text(
            "SELECT game_id, player_id, pgn FROM game_notes JOIN games ON games.id = game_id "
            f"WHERE source = 'network' AND pgn IS NOT NULL AND {side.lower()}_name = :erased"
        )
        update = sa.text(
            "UPDATE game_notes SET pgn = :pgn WHERE game_id = :game AND player_id = :player"
        )
        for game, player, pgn in connection.execute(affected, {"erased": _ERASED}).all():
            nameless = re.sub(rf'\[{side} "(?:[^"\\]|\\.)*"\]', f'[{side} "{_ERASED}"]', pgn)
            connection.execute(update, {"pgn": nameless, "game": game, "player": player})
