"""The address under which a browser knows the site, which pushes to it give as their contact."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.add_column("push_subscriptions", sa.Column("site", sa.Text))
