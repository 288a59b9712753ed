import asyncio
import os
import signal

import chess
import pytest

from halfboard.analysis.analyser import analyse
from halfboard.engine import uci
from halfboard.engine.pool import EnginePool
from halfboard.engine.slots import Priority
from testkit.pgn import LONG_GAME, MISSED_MATE, one_game
from testkit.server import TEST_NODES


@pytest.fixture
async def pool():
    async with EnginePool(1) as engines:
        yield engines


async def _analyse(pool, text, **options):
    game = one_game(text)
    return await analyse(pool, game.start_fen, game.moves, TEST_NODES, **options)


async def test_scores_are_whites_and_verdicts_the_movers(pool):
    plies = (await _analyse(pool, MISSED_MATE)).plies
    assert [(ply.mate, ply.classification) for ply in plies[5:6] + plies[7:]] == [
        (1, "blunder"),
        (1, "blunder"),
        (0, "best"),
    ]
    assert (plies[6].classification, plies[6].best, plies[6].pv) == ("blunder", "h5f7", ("h5f7",))
    assert plies[6].cp < -300


async def test_black_may_move_first(pool):
    artifact = await _analyse(pool, '[FEN "8/8/8/8/8/1k6/3q4/K7 b - - 0 1"]\n1... Qc2 1/2-1/2')
    assert (artifact.plies[0].cp, artifact.plies[0].classification) == (0, "blunder")
    assert artifact.acpl == {"w": 0, "b": 1000}


async def test_repeating_a_won_position_into_a_draw_is_a_blunder(pool):
    start = '[FEN "k7/8/8/8/8/8/6Q1/7K b - - 0 1"]\n'
    artifact = await _analyse(pool, start + "Kb8 Kg1 Ka7 Kh1 Kb8 Kg1 Ka7 Kh1 Kb8 *")
    assert artifact.plies[-1].cp == 0
    assert "blunder" in [ply.classification for ply in artifact.plies[1::2]]


async def test_a_game_with_no_moves(pool):
    assert (await _analyse(pool, '[Event "x"]\n*')).plies == []


@pytest.mark.parametrize("harm", [signal.SIGKILL, signal.SIGSTOP])
async def test_a_dead_or_hung_engine_is_replaced_and_changes_nothing(pool, monkeypatch, harm):
    async def pid_of(lent):
        return lent.pid

    undisturbed = await _analyse(pool, LONG_GAME)
    victims = [await pool.run(pid_of, Priority())]
    monkeypatch.setattr(uci, "TIMEOUT_SECONDS", 5)

    def strike(done, _):
        if done == 30 and victims:
            os.kill(victims.pop(), harm)

    assert await _analyse(pool, LONG_GAME, on_progress=strike) == undisturbed
    assert not victims


async def test_urgent_work_goes_first(pool):
    order, tickets = [], [Priority(rank) for rank in (2, 2, 2, 0, 2)]

    async def work(number):
        async def search(lent):
            tickets[4].rank = 1
            order.append(number)
            await lent.search(chess.Board(), 1)

        await pool.run(search, tickets[number])

    await asyncio.gather(*map(work, range(5)))
    assert order == [0, 3, 4, 1, 2]
