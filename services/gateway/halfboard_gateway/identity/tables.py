"""The gateway's tables as they stand. A change here needs a revision in `migrations/`."""

import sqlalchemy as sa

metadata = sa.MetaData()

players = sa.Table(
    "players",
    metadata,
    sa.Column("id", sa.Text, primary_key=True),
    sa.Column("name", sa.Text, nullable=False),
    sa.Column("created_at", sa.BigInteger, nullable=False),  # milliseconds since 1970
    # When the player was last seen, to within a day, or last found to have stored something.
    sa.Column("in_use_at", sa.BigInteger, index=True),
)

accounts = sa.Table(
    "accounts",
    metadata,
    sa.Column("player_id", sa.Text, sa.ForeignKey("players.id"), primary_key=True),
    sa.Column("username", sa.Text, nullable=False),
    sa.Column("folded", sa.Text, nullable=False, unique=True, index=True),  # in lower case
    sa.Column("password_hash", sa.Text, nullable=False),
)

tokens = sa.Table(
    "tokens",
    metadata,
    sa.Column("digest", sa.Text, primary_key=True),
    sa.Column("player_id", sa.Text, sa.ForeignKey("players.id"), nullable=False, index=True),
    sa.Column("created_at", sa.BigInteger, nullable=False),
    sa.Column("kind", sa.Text, nullable=False, server_default="session"),
    sa.Column("label", sa.Text, nullable=False, server_default=""),
)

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
