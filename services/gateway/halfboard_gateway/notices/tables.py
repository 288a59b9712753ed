"""The tables of push. A change here needs a revision in `core/migrations/`."""

import sqlalchemy as sa

from halfboard.storage.schema import MADE_AT_START
from halfboard_gateway.core.identity.tables import metadata

push_keys = sa.Table(
    "push_keys",
    metadata,
    sa.Column("id", sa.Text, primary_key=True),
    sa.Column("private_pem", sa.Text, nullable=False),
    sa.Column("public", sa.Text, nullable=False),
    info={MADE_AT_START: True},
)

push_subscriptions = sa.Table(
    "push_subscriptions",
    metadata,
    sa.Column(
        "digest", sa.Text, sa.ForeignKey("tokens.digest", ondelete="CASCADE"), primary_key=True
    ),
    sa.Column("endpoint", sa.Text, nullable=False, index=True),
    sa.Column("p256dh", sa.Text, nullable=False),
    sa.Column("auth", sa.Text, nullable=False),
    sa.Column("site", sa.Text),
    sa.Column("created_at", sa.BigInteger, nullable=False),
)
