import pytest

from halfboard.game.decide.deadlines import next_deadline
from tests.support.table import HOUR, MINUTE, SECOND, Table


def readings(table):
    clock = table.frame(None).clock
    return clock.w, clock.b, clock.running


@pytest.fixture
def table():
    table = Table(clock=(60, 2))
    table.play("e2e4 e7e5")
    return table


def test_game_without_a_clock_can_wait():
    table = Table()
    table.play("e2e4 e7e5")
    assert table.frame("w").clock is None
    assert next_deadline(table.game) is None


def test_first_moves_cost_nothing_and_earn_nothing():
    table = Table(clock=(60, 2))
    table.wait(HOUR)
    table.play("e2e4")
    table.wait(HOUR)
    assert readings(table) == (60, 60, None)
    table.play("e7e5")
    assert readings(table) == (60, 60, "w")


def test_blacks_clock_starts_first_when_black_moved_first():
    table = Table("r6k/8/8/8/8/8/8/1R5K b - - 0 1", clock=(60, 2))
    table.play("a8a7 b1b2")
    assert readings(table) == (60, 60, "b")


def test_move_costs_its_time_and_earns_the_increment(table):
    table.wait(10 * SECOND)
    table.play("g1f3")
    table.wait(1500)
    assert readings(table) == (52, 58.5, "b")


def test_failed_attempt_earns_nothing_and_the_clock_runs_on(table):
    table.wait(10 * SECOND)
    table.commit("g1g3")
    table.wait(5 * SECOND)
    assert readings(table) == (45, 60, "w")


def test_flag_falls_on_the_millisecond(table):
    assert next_deadline(table.game) == table.now + MINUTE
    assert table.wait(MINUTE - 1) == []
    assert table.wait(1) == ["white_out_of_time"]
    assert table.outcome == ("0-1", "timeout")
    assert readings(table) == (0, 60, None)


def test_move_after_the_flag_is_not_made(table):
    table.now += MINUTE
    assert table.commit("g1f3") == ["white_out_of_time"]
    assert table.game.ply == 2


def test_flag_against_a_side_that_cannot_mate_is_a_draw():
    table = Table("7k/8/8/8/8/8/8/KR6 w - - 0 1", clock=(60, 0))
    table.play("b1b2 h8h7")
    assert table.wait(MINUTE) == ["white_out_of_time", "draw_insufficient"]
    assert table.outcome == ("1/2-1/2", "timeout")


def test_lone_knight_wins_on_time_if_a_mate_could_be_built():
    table = Table("n6k/8/8/8/8/8/P7/K7 w - - 0 1", clock=(60, 0))
    table.play("a2a3 h8h7")
    table.wait(MINUTE)
    assert table.outcome == ("0-1", "timeout")


def test_clocks_stop_at_the_end(table):
    table.wait(10 * SECOND)
    table.act("b", "resign")
    table.wait(HOUR)
    assert readings(table) == (50, 60, None)
