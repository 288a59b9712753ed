"""Moderators, bans, reports, the record of moderators' acts, and recovery of a password."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"

_MARK_GUESTS_WITH_A_USERNAME = """
    UPDATE players SET name = name || ' (guest)'
    WHERE lower(name) IN (SELECT folded FROM accounts)
        AND NOT EXISTS (SELECT 1 FROM accounts WHERE player_id = players.id)
"""


def upgrade() -> None:
    op.execute(_MARK_GUESTS_WITH_A_USERNAME)
    op.add_column("players", _flag("is_banned"))
    op.add_column("accounts", _flag("is_moderator"))
    op.add_column("accounts", sa.Column("recovery_digest", sa.Text))
    op.create_table(
        "password_resets",
        sa.Column("player_id", sa.Text, _player(), primary_key=True),
        sa.Column("digest", sa.Text, nullable=False, index=True),
        sa.Column("expires_at", sa.BigInteger, nullable=False),
    )
    op.create_table(
        "reports",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("at", sa.BigInteger, nullable=False, index=True),
        sa.Column("reporter_id", sa.Text, _player(), nullable=False, index=True),
        sa.Column("player_id", sa.Text, _player(), nullable=False, index=True),
        sa.Column("reason", sa.Text, nullable=False),
        sa.Column("comment", sa.Text, nullable=False),
        sa.Column("game", sa.Text),
        sa.Column("quote", sa.Text),
    )
    op.create_table(
        "moderator_acts",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("at", sa.BigInteger, nullable=False, index=True),
        sa.Column("moderator_id", sa.Text),
        sa.Column("action", sa.Text, nullable=False),
        sa.Column("player_id", sa.Text, _player(), index=True),
        sa.Column("game", sa.Text),
        sa.Column("former_name", sa.Text),
        sa.Column("note", sa.Text, nullable=False),
    )


def _flag(name: str) -> sa.Column[bool]:
    return sa.Column(name, sa.Boolean, nullable=False, server_default=sa.false())


def _player() -> sa.ForeignKey:
    return sa.ForeignKey("players.id", ondelete="CASCADE")
