"""Ratings, and what erasing a player needs."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.create_table(
        "ratings",
        sa.Column("player_id", sa.Text, primary_key=True),
        sa.Column("mode", sa.Text, primary_key=True),
        sa.Column("rating", sa.Double, nullable=False),
        sa.Column("deviation", sa.Double, nullable=False),
        sa.Column("volatility", sa.Double, nullable=False),
        sa.Column("games", sa.Integer, nullable=False),
        sa.Column("rated_at", sa.BigInteger, nullable=False),
    )
    op.create_table(
        "rating_history",
        sa.Column("player_id", sa.Text, primary_key=True),
        sa.Column("mode", sa.Text, primary_key=True),
        sa.Column("games", sa.Integer, primary_key=True),
        sa.Column("at", sa.BigInteger, nullable=False),
        sa.Column("rating", sa.Double, nullable=False),
    )
    op.create_table(
        "aborted_seats",
        sa.Column("player_id", sa.Text, primary_key=True),
        sa.Column("game_id", sa.Text, primary_key=True),
    )
    op.create_table(
        "erased_players",
        sa.Column("id", sa.Text, primary_key=True),
    )
