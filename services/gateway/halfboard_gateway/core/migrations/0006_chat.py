"""Chat messages, and who has muted whom."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.create_table(
        "chat_messages",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("kind", sa.Text, nullable=False),
        sa.Column("room", sa.Text, nullable=False, index=True),
        sa.Column("player_id", sa.Text, _player(), nullable=False, index=True),
        sa.Column("text", sa.Text, nullable=False),
        sa.Column("at", sa.BigInteger, nullable=False, index=True),
        sa.Column("overseen", sa.Text, nullable=False),
    )
    op.create_table(
        "chat_mutes",
        sa.Column("player_id", sa.Text, _player(), primary_key=True),
        sa.Column("muted_id", sa.Text, _player(), primary_key=True, index=True),
        sa.Column("id", sa.Text, nullable=False),
    )


def _player() -> sa.ForeignKey:
    return sa.ForeignKey("players.id", ondelete="CASCADE")
