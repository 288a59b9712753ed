"""The gateway's tables as they stand. A change here needs a revision in `migrations/`."""

import sqlalchemy as sa

metadata = sa.MetaData()


def _player() -> sa.ForeignKey:
    return sa.ForeignKey("players.id", ondelete="CASCADE")


players = sa.Table(
    "players",
    metadata,
    sa.Column("id", sa.Text, primary_key=True),
    sa.Column("name", sa.Text, nullable=False),
    sa.Column("created_at", sa.BigInteger, nullable=False),  # milliseconds since 1970
    # When the player was last seen, to within a day, or last found to have stored something.
    sa.Column("in_use_at", sa.BigInteger, index=True),
    sa.Column("is_banned", sa.Boolean, nullable=False, server_default=sa.false()),
)

accounts = sa.Table(
    "accounts",
    metadata,
    sa.Column("player_id", sa.Text, sa.ForeignKey("players.id"), primary_key=True),
    sa.Column("username", sa.Text, nullable=False),
    sa.Column("folded", sa.Text, nullable=False, unique=True, index=True),  # in lower case
    sa.Column("password_hash", sa.Text, nullable=False),
    sa.Column("is_moderator", sa.Boolean, nullable=False, server_default=sa.false()),
    sa.Column("recovery_digest", sa.Text),
)

password_resets = sa.Table(
    "password_resets",
    metadata,
    sa.Column("player_id", sa.Text, _player(), primary_key=True),
    sa.Column("digest", sa.Text, nullable=False, index=True),
    sa.Column("expires_at", sa.BigInteger, nullable=False),
)

reports = sa.Table(
    "reports",
    metadata,
    sa.Column("id", sa.Text, primary_key=True),
    sa.Column("at", sa.BigInteger, nullable=False, index=True),
    sa.Column("reporter_id", sa.Text, _player(), nullable=False, index=True),
    sa.Column("player_id", sa.Text, _player(), nullable=False, index=True),
    sa.Column("reason", sa.Text, nullable=False),
    sa.Column("comment", sa.Text, nullable=False),
    sa.Column("game", sa.Text),
    sa.Column("quote", sa.Text),
)

moderator_acts = sa.Table(
    "moderator_acts",
    metadata,
    sa.Column("id", sa.Text, primary_key=True),
    sa.Column("at", sa.BigInteger, nullable=False, index=True),
    # Null for the operator. It is no foreign key, so that acts outlast their moderator's account.
    sa.Column("moderator_id", sa.Text),
    sa.Column("action", sa.Text, nullable=False),
    sa.Column("player_id", sa.Text, _player(), index=True),
    sa.Column("game", sa.Text),
    sa.Column("former_name", sa.Text),
    sa.Column("note", sa.Text, nullable=False),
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

blocks = sa.Table(
    "blocks",
    metadata,
    sa.Column(
        "blocker", sa.Text, sa.ForeignKey("players.id", ondelete="CASCADE"), primary_key=True
    ),
    sa.Column(
        "blocked",
        sa.Text,
        sa.ForeignKey("players.id", ondelete="CASCADE"),
        primary_key=True,
        index=True,
    ),
)

push_keys = sa.Table(
    "push_keys",
    metadata,
    sa.Column("id", sa.Text, primary_key=True),
    sa.Column("private_pem", sa.Text, nullable=False),
    sa.Column("public", sa.Text, nullable=False),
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

chat_messages = sa.Table(
    "chat_messages",
    metadata,
    sa.Column("id", sa.Text, primary_key=True),
    sa.Column("kind", sa.Text, nullable=False),
    sa.Column("room", sa.Text, nullable=False, index=True),  # a game's or a tournament's id
    sa.Column("player_id", sa.Text, _player(), nullable=False, index=True),
    sa.Column("text", sa.Text, nullable=False),
    sa.Column("at", sa.BigInteger, nullable=False, index=True),
    sa.Column("overseen", sa.Text, nullable=False),  # game ids, with spaces between
)

chat_mutes = sa.Table(
    "chat_mutes",
    metadata,
    sa.Column("player_id", sa.Text, _player(), primary_key=True),
    sa.Column("muted_id", sa.Text, _player(), primary_key=True, index=True),
    sa.Column("id", sa.Text, nullable=False),  # names it in the API, since a guest has no username
)
