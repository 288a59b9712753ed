"""Blind games lose the puzzles that showed every piece, and are queued for the coach's."""

from alembic import op

revision = "0011"
down_revision = "0010"

_BLIND_GAMES = "SELECT id FROM games WHERE mode = 'blind'"


def upgrade() -> None:
    op.execute(
        f"""
        INSERT INTO analysis_jobs
            (game_id, is_fair, player_id, urgency, round, queued_at, due_at, failures)
        SELECT DISTINCT game_id, TRUE, '', 2, 0, 0, 0, 0 FROM puzzles
        WHERE game_id IN ({_BLIND_GAMES})
            AND game_id NOT IN (SELECT game_id FROM analysis_jobs WHERE is_fair)
        """
    )
    op.execute(f"DELETE FROM puzzles WHERE game_id IN ({_BLIND_GAMES})")
