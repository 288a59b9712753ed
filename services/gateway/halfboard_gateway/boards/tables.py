"""The tables of boards. A change here needs a revision in `core/migrations/`."""

import sqlalchemy as sa

from halfboard_gateway.core.identity.tables import metadata

# Boards that are showing a code, and whose token is nobody's yet.
board_links = sa.Table(
    "board_links",
    metadata,
    sa.Column("code", sa.Text, primary_key=True),
    sa.Column("digest", sa.Text, nullable=False),
    sa.Column("label", sa.Text, nullable=False),
    sa.Column("expires_at", sa.BigInteger, nullable=False),
)

board_positions = sa.Table(
    "board_positions",
    metadata,
    sa.Column(
        "digest", sa.Text, sa.ForeignKey("tokens.digest", ondelete="CASCADE"), primary_key=True
    ),
    sa.Column("position", sa.Text, nullable=False),  # `SentPosition` as JSON
)
