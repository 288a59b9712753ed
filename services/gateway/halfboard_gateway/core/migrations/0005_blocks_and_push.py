"""Who has blocked whom, the site's push key, and the browsers that want pushes."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.create_table(
        "blocks",
        sa.Column("blocker", sa.Text, _owned_by("players.id"), primary_key=True),
        sa.Column("blocked", sa.Text, _owned_by("players.id"), primary_key=True, index=True),
    )
    op.create_table(
        "push_keys",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("private_pem", sa.Text, nullable=False),
        sa.Column("public", sa.Text, nullable=False),
    )
    op.create_table(
        "push_subscriptions",
        sa.Column("digest", sa.Text, _owned_by("tokens.digest"), primary_key=True),
        sa.Column("endpoint", sa.Text, nullable=False, index=True),
        sa.Column("p256dh", sa.Text, nullable=False),
        sa.Column("auth", sa.Text, nullable=False),
        sa.Column("created_at", sa.BigInteger, nullable=False),
    )


def _owned_by(column: str) -> sa.ForeignKey:
    return sa.ForeignKey(column, ondelete="CASCADE")
