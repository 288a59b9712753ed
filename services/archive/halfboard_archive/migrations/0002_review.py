"""Imports' texts, analyses, notes and puzzles."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "game_texts",
        _game_id(),
        sa.Column("pgn", sa.Text, nullable=False),
    )
    op.create_table(
        "game_analysis",
        _game_id(),
        sa.Column("version", sa.Integer, nullable=False),
        sa.Column("engine", sa.Text, nullable=False),
        sa.Column("nodes", sa.BigInteger, nullable=False),
        sa.Column("white_acpl", sa.Integer, nullable=False),
        sa.Column("black_acpl", sa.Integer, nullable=False),
        sa.Column("plies", sa.Text, nullable=False),
    )
    op.create_table(
        "game_notes",
        _game_id(),
        sa.Column("player_id", sa.Text, primary_key=True, index=True),
        sa.Column("pgn", sa.Text),
        sa.Column("revision", sa.Integer, nullable=False),
    )
    op.create_table(
        "puzzles",
        _game_id(),
        sa.Column("ply", sa.Integer, primary_key=True),
        sa.Column("color", sa.Text, nullable=False),
        sa.Column("puzzle", sa.Text, nullable=False),
    )


def _game_id() -> sa.Column[str]:
    return sa.Column("game_id", sa.Text, sa.ForeignKey("games.id"), primary_key=True)
