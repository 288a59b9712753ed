"""The tables of chat. A change here needs a revision in `core/migrations/`."""

import sqlalchemy as sa

from halfboard_gateway.core.identity.tables import metadata, player_key

chat_messages = sa.Table(
    "chat_messages",
    metadata,
    sa.Column("id", sa.Text, primary_key=True),
    sa.Column("kind", sa.Text, nullable=False),
    sa.Column("room", sa.Text, nullable=False, index=True),  # a game's or a tournament's id
    sa.Column("player_id", sa.Text, player_key(), nullable=False, index=True),
    sa.Column("text", sa.Text, nullable=False),
    sa.Column("at", sa.BigInteger, nullable=False, index=True),
    sa.Column("overseen", sa.Text, nullable=False),  # game ids, with spaces between
)

chat_mutes = sa.Table(
    "chat_mutes",
    metadata,
    sa.Column("player_id", sa.Text, player_key(), primary_key=True),
    sa.Column("muted_id", sa.Text, player_key(), primary_key=True, index=True),
    sa.Column("id", sa.Text, nullable=False),  # names it in the API, since a guest has no username
)
