import chess
import pytest

from halfboard.bus.contracts import HeldJobs, JobKey, JobRequest, Urgency
from halfboard.storage.database import open_database
from halfboard_archive.analysis_jobs import MAX_FAILURES, RETRY_MS, SET_ASIDE_MS, AnalysisJobs
from halfboard_archive.store import SCHEMA
from halfboard_archive.tables import game_players, games

ROW = {"source": "import", "mode": "vanilla", "start_fen": chess.STARTING_FEN, "moves": ""}
ROW |= {"plies": 0, "white_name": "", "black_name": "", "result": "*"}


class Clock:
    now = 1_800_000_000_000


@pytest.fixture
def clock(monkeypatch):
    clock = Clock()
    monkeypatch.setattr("halfboard_archive.analysis_jobs.now_ms", lambda: clock.now)
    return clock


@pytest.fixture
async def jobs(database_url, clock):
    """Player a has the games a1 to a4, and b has b1 and b2."""
    async with open_database(database_url, SCHEMA) as database:
        async with database.transaction() as connection:
            for game in ("a1", "a2", "a3", "a4", "b1", "b2"):
                listed = {"game_id": game, "player_id": game[0], "listed_at": 0}
                await connection.execute(games.insert(), {"id": game, **ROW})
                await connection.execute(game_players.insert(), listed)
        yield AnalysisJobs(database)


async def claim(jobs, worker="one", is_fair=False):
    job = await jobs.claim(JobRequest(worker, Urgency.IMPORTED, [], is_fair))
    return job and job.key.game


async def test_players_take_turns_and_an_opened_game_goes_first(jobs, clock):
    await jobs.add(["a1", "a2", "a3", "a4"], Urgency.IMPORTED)
    clock.now += 1
    await jobs.add(["b1", "b2"], Urgency.IMPORTED)
    await jobs.add_opened(JobKey("a4", is_fair=True))
    assert [await claim(jobs) for _ in range(7)] == ["a4", "a1", "b1", "a2", "b2", "a3", None]
    assert [await claim(jobs, is_fair=True) for _ in range(2)] == ["a4", None]


async def test_a_silent_worker_loses_its_job_and_a_failing_job_is_set_aside(jobs, clock):
    await jobs.add(["a1"], Urgency.PLAYED)
    assert [await claim(jobs), await claim(jobs, "two")] == ["a1", None]
    clock.now += 60_000
    for _ in range(MAX_FAILURES):
        assert await claim(jobs, "two") == "a1"
        assert await jobs.renew(HeldJobs("one", [JobKey("a1")])) == []
        await jobs.put_off(JobKey("a1"))
        clock.now += RETRY_MS
    assert await claim(jobs) is None
    clock.now += SET_ASIDE_MS
    assert await claim(jobs) == "a1"
