"""The tables of blocks. A change here needs a revision in `core/migrations/`."""

import sqlalchemy as sa

from halfboard_gateway.core.identity.tables import metadata, player_key

blocks = sa.Table(
    "blocks",
    metadata,
    sa.Column("blocker", sa.Text, player_key(), primary_key=True),
    sa.Column(
        "blocked",
        sa.Text,
        player_key(),
        primary_key=True,
        index=True,
    ),
)
