"""Which games are public or annulled, and what each game did to a rating."""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"

_MARK_PUBLIC = sa.text(
    "UPDATE game_states SET is_public = TRUE WHERE state LIKE :public OR state LIKE :fixture"
).bindparams(public='%"public":true%', fixture='%"fixture":{%')


def upgrade() -> None:
    op.add_column("games", sa.Column("annulled_at", sa.BigInteger))
    op.add_column(
        "game_states", sa.Column("is_public", sa.Boolean, nullable=False, server_default=sa.false())
    )
    op.execute(_MARK_PUBLIC)
    op.add_column("rating_history", sa.Column("game_id", sa.Text))
    op.add_column("rating_history", sa.Column("precision_gain", sa.Double))
    op.create_index("ratings_in_order", "ratings", ["mode", "rating"])
