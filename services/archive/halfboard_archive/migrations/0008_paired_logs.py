"""The id of the event log that this database belongs to."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    op.create_table("paired_logs", sa.Column("id", sa.Text, primary_key=True))
