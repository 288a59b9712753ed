import pytest

from halfboard.game.commands import RepairOutage
from testkit.scenario import BOT, HOUR, MINUTE, SECOND, Scenario


@pytest.fixture
def scenario():
    scenario = Scenario(clock=(60, 0))
    scenario.play("e2e4 e7e5")
    return scenario


def go_down(scenario, milliseconds):
    since = scenario.now
    scenario.now += milliseconds
    scenario.send(RepairOutage(since))
    return since


def test_time_lost_to_an_outage_is_given_back(scenario):
    scenario.wait(10 * SECOND)
    go_down(scenario, HOUR)
    scenario.wait(5 * SECOND)
    clock = scenario.frame("w").clock
    assert (clock.w, clock.b, clock.running) == (45, 60, "w")


def test_repairing_twice_gives_nothing_more(scenario):
    scenario.wait(10 * SECOND)
    scenario.send(RepairOutage(go_down(scenario, HOUR)))
    assert scenario.frame("w").clock.w == 50


def test_outage_dated_before_the_last_move_adds_no_time(scenario):
    scenario.send(RepairOutage(scenario.now - HOUR))
    assert scenario.frame("w").clock.w == 60


def test_flag_that_fell_before_the_outage_stays_down(scenario):
    scenario.now += MINUTE
    go_down(scenario, HOUR)
    assert scenario.wait(0) == ["white_out_of_time"]


def test_absent_player_gets_the_whole_allowance_again(scenario):
    scenario.update_presence("b", allowance=MINUTE)
    scenario.wait(30 * SECOND)
    go_down(scenario, HOUR)
    assert scenario.frame("w").away == {"b": 60}


def test_game_with_nothing_running_needs_no_repair():
    scenario = Scenario()
    before = scenario.game
    go_down(scenario, HOUR)
    assert scenario.game is before


def test_a_restart_extends_a_wait_of_days_and_does_not_begin_it_again():
    scenario = Scenario(black=BOT)
    scenario.update_presence("w")
    scenario.now += 5 * HOUR
    scenario.send(RepairOutage(scenario.now - HOUR))
    assert scenario.frame("b").away == {"w": (14 * 24 - 4) * 3600}
