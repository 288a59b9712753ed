"""The queue of analyses, and how much each player has imported."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.create_table(
        "analysis_jobs",
        sa.Column("game_id", sa.Text, sa.ForeignKey("games.id"), primary_key=True),
        sa.Column("is_fair", sa.Boolean, primary_key=True),
        sa.Column("player_id", sa.Text, nullable=False),
        sa.Column("urgency", sa.Integer, nullable=False),
        sa.Column("round", sa.BigInteger, nullable=False),
        sa.Column("queued_at", sa.BigInteger, nullable=False),
        sa.Column("worker", sa.Text),
        sa.Column("due_at", sa.BigInteger, nullable=False),
        sa.Column("failures", sa.Integer, nullable=False),
        sa.Index("analysis_jobs_in_order", "urgency", "round", "queued_at"),
        sa.Index("analysis_jobs_by_player", "player_id", "urgency", "round"),
    )
    op.create_table(
        "import_usage",
        sa.Column("player_id", sa.Text, primary_key=True),
        sa.Column("size", sa.BigInteger),
    )
