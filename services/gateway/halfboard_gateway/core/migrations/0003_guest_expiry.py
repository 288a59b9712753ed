"""When each player was last found in use. Those who exist count as in use at the upgrade."""

import time

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.add_column("players", sa.Column("in_use_at", sa.BigInteger))
    now = sa.bindparam("now", int(time.time() * 1000), sa.BigInteger)
    op.execute(sa.text("UPDATE players SET in_use_at = :now").bindparams(now))
    op.create_index("ix_players_in_use_at", "players", ["in_use_at"])
