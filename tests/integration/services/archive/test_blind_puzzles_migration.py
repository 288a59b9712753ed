import chess
import sqlalchemy as sa

from halfboard.storage.database import open_database
from halfboard_archive.store import SCHEMA
from halfboard_archive.tables import analysis_jobs, games, puzzles

ROW = {"source": "import", "start_fen": chess.STARTING_FEN, "moves": "", "plies": 0}
ROW |= {"white_name": "", "black_name": "", "result": "*"}


async def test_a_blind_games_open_puzzles_give_way_to_a_job_for_the_coach(database_url):
    async with open_database(database_url) as database:
        async with database.transaction() as connection:
            await connection.run_sync(SCHEMA.upgrade, "0010")
            for mode in ("blind", "vanilla"):
                await connection.execute(games.insert(), {"id": mode, "mode": mode, **ROW})
                rows = [{"game_id": mode, "ply": n, "color": "w", "puzzle": ""} for n in (2, 4)]
                await connection.execute(puzzles.insert(), rows)
        await database.upgrade(SCHEMA)
        kept = await database.execute(sa.select(puzzles.c.game_id))
        queued = await database.execute(sa.select(analysis_jobs.c.game_id, analysis_jobs.c.is_fair))
        assert (kept.all(), queued.all()) == ([("vanilla",)] * 2, [("blind", True)])
