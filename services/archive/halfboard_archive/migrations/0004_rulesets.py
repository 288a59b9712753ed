"""Each game's rules, and fair reviews."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.add_column("games", sa.Column("rules", sa.Text, nullable=False, server_default="table"))
    op.create_table(
        "game_fair_reviews",
        sa.Column("game_id", sa.Text, sa.ForeignKey("games.id"), primary_key=True),
        sa.Column("review", sa.Text, nullable=False),
    )
