"""The gateway's tables as they stand. A change here needs a revision in `migrations/`."""

import sqlalchemy as sa

metadata = sa.MetaData()

players = sa.Table(
    "players",
    metadata,
    sa.Column("id", sa.Text, primary_key=True),
    sa.Column("name", sa.Text, nullable=False),
    sa.Column("created_at", sa.BigInteger, nullable=False),  # milliseconds since 1970
)

tokens = sa.Table(
    "tokens",
    metadata,
    sa.Column("digest", sa.Text, primary_key=True),
    sa.Column("player_id", sa.Text, sa.ForeignKey("players.id"), nullable=False, index=True),
    sa.Column("created_at", sa.BigInteger, nullable=False),
)
