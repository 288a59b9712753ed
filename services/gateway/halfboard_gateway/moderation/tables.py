"""The tables of reports and acts. A change here needs a revision in `core/migrations/`."""

import sqlalchemy as sa

from halfboard_gateway.core.identity.tables import metadata, player_key

reports = sa.Table(
    "reports",
    metadata,
    sa.Column("id", sa.Text, primary_key=True),
    sa.Column("at", sa.BigInteger, nullable=False, index=True),
    sa.Column("reporter_id", sa.Text, player_key(), nullable=False, index=True),
    sa.Column("player_id", sa.Text, player_key(), nullable=False, index=True),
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
    sa.Column("player_id", sa.Text, player_key(), index=True),
    sa.Column("game", sa.Text),
    sa.Column("former_name", sa.Text),
    sa.Column("note", sa.Text, nullable=False),
)
