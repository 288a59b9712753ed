import pytest

from halfboard.game.commands import RepairOutage
from tests.support.table import HOUR, MINUTE, SECOND, Table


@pytest.fixture
def table():
    table = Table(clock=(60, 0))
    table.play("e2e4 e7e5")
    return table


def go_down(table, milliseconds):
    since = table.now
    table.now += milliseconds
    table.send(RepairOutage(since))
    return since


def test_time_lost_to_an_outage_is_given_back(table):
    table.wait(10 * SECOND)
    go_down(table, HOUR)
    table.wait(5 * SECOND)
    clock = table.frame("w").clock
    assert (clock.w, clock.b, clock.running) == (45, 60, "w")


def test_repairing_twice_gives_nothing_more(table):
    table.wait(10 * SECOND)
    table.send(RepairOutage(go_down(table, HOUR)))
    assert table.frame("w").clock.w == 50


def test_outage_dated_before_the_last_move_adds_no_time(table):
    table.send(RepairOutage(table.now - HOUR))
    assert table.frame("w").clock.w == 60


def test_flag_that_fell_before_the_outage_stays_down(table):
    table.now += MINUTE
    go_down(table, HOUR)
    assert table.wait(0) == ["white_out_of_time"]


def test_absent_player_gets_the_whole_allowance_again(table):
    table.roll_call("b", allowance=MINUTE)
    table.wait(30 * SECOND)
    go_down(table, HOUR)
    assert table.frame("w").away == {"b": 60}


def test_game_with_nothing_running_needs_no_repair():
    table = Table()
    before = table.game
    go_down(table, HOUR)
    assert table.game is before
