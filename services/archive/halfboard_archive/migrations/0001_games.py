"""Games, the lists that they are on, and their details."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "games",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("source", sa.Text, nullable=False),
        sa.Column("mode", sa.Text, nullable=False),
        sa.Column("start_fen", sa.Text, nullable=False),
        sa.Column("moves", sa.Text, nullable=False),
        sa.Column("plies", sa.Integer, nullable=False),
        sa.Column("white_name", sa.Text, nullable=False),
        sa.Column("white_bot", sa.Text),
        sa.Column("black_name", sa.Text, nullable=False),
        sa.Column("black_bot", sa.Text),
        sa.Column("result", sa.Text, nullable=False),
        sa.Column("reason", sa.Text),
        sa.Column("started_at", sa.BigInteger),
        sa.Column("ended_at", sa.BigInteger),
        sa.Column("device_id", sa.Text),
    )
    op.create_table(
        "game_players",
        sa.Column("game_id", sa.Text, sa.ForeignKey("games.id"), primary_key=True),
        sa.Column("player_id", sa.Text, primary_key=True),
        sa.Column("color", sa.Text),
        sa.Column("listed_at", sa.BigInteger, nullable=False),
    )
    op.create_index("game_players_by_time", "game_players", ["player_id", "listed_at", "game_id"])
    op.create_table(
        "game_details",
        sa.Column("game_id", sa.Text, sa.ForeignKey("games.id"), primary_key=True),
        sa.Column("details", sa.Text, nullable=False),
    )
