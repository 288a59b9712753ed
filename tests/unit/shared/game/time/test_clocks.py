import pytest

from halfboard.game.decide.deadlines import next_deadline
from testkit.scenario import HOUR, MINUTE, SECOND, Scenario


def readings(scenario):
    clock = scenario.frame(None).clock
    return clock.w, clock.b, clock.running


@pytest.fixture
def scenario():
    scenario = Scenario(clock=(60, 2))
    scenario.play("e2e4 e7e5")
    return scenario


def test_game_without_a_clock_can_wait():
    scenario = Scenario()
    scenario.play("e2e4 e7e5")
    assert scenario.frame("w").clock is None
    assert next_deadline(scenario.game) is None


def test_first_moves_cost_nothing_and_earn_nothing():
    scenario = Scenario(clock=(60, 2))
    scenario.wait(HOUR)
    scenario.play("e2e4")
    scenario.wait(HOUR)
    assert readings(scenario) == (60, 60, None)
    scenario.play("e7e5")
    assert readings(scenario) == (60, 60, "w")


def test_blacks_clock_starts_first_when_black_moved_first():
    scenario = Scenario("r6k/8/8/8/8/8/8/1R5K b - - 0 1", clock=(60, 2))
    scenario.play("a8a7 b1b2")
    assert readings(scenario) == (60, 60, "b")


def test_move_costs_its_time_and_earns_the_increment(scenario):
    scenario.wait(10 * SECOND)
    scenario.play("g1f3")
    scenario.wait(1500)
    assert readings(scenario) == (52, 58.5, "b")


def test_failed_attempt_earns_nothing_and_the_clock_runs_on(scenario):
    scenario.wait(10 * SECOND)
    scenario.commit("g1g3")
    scenario.wait(5 * SECOND)
    assert readings(scenario) == (45, 60, "w")


def test_flag_falls_on_the_millisecond(scenario):
    assert next_deadline(scenario.game) == scenario.now + MINUTE
    assert scenario.wait(MINUTE - 1) == []
    assert scenario.wait(1) == ["white_out_of_time"]
    assert scenario.outcome == ("0-1", "timeout")
    assert readings(scenario) == (0, 60, None)


def test_move_after_the_flag_is_not_made(scenario):
    scenario.now += MINUTE
    assert scenario.commit("g1f3") == ["white_out_of_time"]
    assert scenario.game.ply == 2


def test_flag_against_a_side_that_cannot_mate_is_a_draw():
    scenario = Scenario("7k/8/8/8/8/8/8/KR6 w - - 0 1", clock=(60, 0))
    scenario.play("b1b2 h8h7")
    assert scenario.wait(MINUTE) == ["white_out_of_time", "draw_insufficient"]
    assert scenario.outcome == ("1/2-1/2", "timeout")


def test_lone_knight_wins_on_time_if_a_mate_could_be_built():
    scenario = Scenario("n6k/8/8/8/8/8/P7/K7 w - - 0 1", clock=(60, 0))
    scenario.play("a2a3 h8h7")
    scenario.wait(MINUTE)
    assert scenario.outcome == ("0-1", "timeout")


def test_clocks_stop_at_the_end(scenario):
    scenario.wait(10 * SECOND)
    scenario.act("b", "resign")
    scenario.wait(HOUR)
    assert readings(scenario) == (50, 60, None)


@pytest.mark.parametrize(
    ("fen", "moves", "result"),
    [
        ("8/8/8/8/8/7K/5k2/3r4 w - - 0 1", "h3h2 d1h1", "1/2-1/2"),
        ("8/8/8/8/8/7K/5k2/3r4 w - - 0 1", "h3h2 d1g1", "0-1"),
        ("4k3/8/8/p1p1p1p1/P1P1P1P1/8/8/4K3 w - - 0 1", "e1e2 e8e7", "1/2-1/2"),
    ],
    ids=["the rook must be taken", "it need not be", "locked pawns"],
)
def test_a_flag_is_a_draw_if_every_move_ends_the_chance_of_mate(fen, moves, result):
    scenario = Scenario(fen, clock=(2, 0))
    scenario.play(moves)
    scenario.wait(2 * SECOND)
    assert scenario.outcome == (result, "timeout")
