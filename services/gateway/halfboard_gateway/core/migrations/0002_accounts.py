"""Accounts, kinds of token, and linked boards."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "accounts",
        sa.Column("player_id", sa.Text, sa.ForeignKey("players.id"), primary_key=True),
        sa.Column("username", sa.Text, nullable=False),
        sa.Column("folded", sa.Text, nullable=False, unique=True, index=True),
        sa.Column("password_hash", sa.Text, nullable=False),
    )
    op.add_column("tokens", sa.Column("kind", sa.Text, nullable=False, server_default="session"))
    op.add_column("tokens", sa.Column("label", sa.Text, nullable=False, server_default=""))
    op.create_table(
        "board_links",
        sa.Column("code", sa.Text, primary_key=True),
        sa.Column("digest", sa.Text, nullable=False),
        sa.Column("label", sa.Text, nullable=False),
        sa.Column("expires_at", sa.BigInteger, nullable=False),
    )
    token = sa.ForeignKey("tokens.digest", ondelete="CASCADE")
    op.create_table(
        "board_positions",
        sa.Column("digest", sa.Text, token, primary_key=True),
        sa.Column("position", sa.Text, nullable=False),
    )
