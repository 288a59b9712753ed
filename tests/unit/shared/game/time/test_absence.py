import pytest

from testkit.scenario import BOT, HOUR, MINUTE, SECOND, VIEWERS, Scenario


@pytest.fixture
def scenario():
    scenario = Scenario()
    scenario.play("e2e4 e7e5")
    return scenario


def test_everyone_sees_how_long_an_absent_player_has_left(scenario):
    scenario.update_presence("b", allowance=MINUTE)
    scenario.wait(20 * SECOND)
    assert [scenario.frame(viewer).away for viewer in VIEWERS] == [{"b": 40}] * 3


def test_staying_away_loses_even_off_your_turn(scenario):
    scenario.update_presence("b", allowance=MINUTE)
    assert scenario.wait(MINUTE - 1) == []
    assert scenario.wait(1) == ["black_abandoned"]
    assert scenario.outcome == ("1-0", "abandonment")
    assert scenario.frame("w").away == {}


def test_coming_back_in_time_saves_the_game(scenario):
    scenario.update_presence("b", allowance=MINUTE)
    scenario.wait(MINUTE - 1)
    scenario.update_presence()
    scenario.wait(HOUR)
    assert (scenario.frame("w").status, scenario.frame("w").away) == ("active", {})


def test_leaving_before_both_have_moved_aborts():
    scenario = Scenario()
    scenario.play("e2e4")
    scenario.update_presence("b")
    scenario.wait(HOUR)
    assert scenario.frame("w").status == "aborted"


def test_leaving_a_side_that_cannot_mate_is_a_draw():
    scenario = Scenario("7k/8/8/8/8/8/8/KR6 w - - 0 1")
    scenario.play("b1b2 h8h7")
    scenario.update_presence("w")
    assert scenario.wait(HOUR) == ["white_abandoned", "draw_insufficient"]
    assert scenario.outcome == ("1/2-1/2", "abandonment")


def test_whoever_left_first_loses(scenario):
    scenario.update_presence("b")
    scenario.wait(1)
    scenario.update_presence("wb")
    assert scenario.wait(HOUR) == ["black_abandoned"]


@pytest.mark.parametrize(
    ("moves", "said"), [("g1f3", "black_abandoned"), ("g1f3 g8f6", "white_abandoned")]
)
def test_when_both_leave_together_the_side_to_move_loses(scenario, moves, said):
    scenario.play(moves)
    scenario.update_presence("wb")
    assert scenario.wait(HOUR) == [said]


@pytest.mark.parametrize(("seconds", "said"), [(59, "black_abandoned"), (61, "white_out_of_time")])
def test_earlier_of_flag_and_absence_decides(seconds, said):
    scenario = Scenario(clock=(60, 0))
    scenario.play("e2e4 e7e5")
    scenario.update_presence("b", allowance=seconds * SECOND)
    assert scenario.wait(HOUR) == [said]


def test_you_need_not_sit_by_your_invitation():
    scenario = Scenario(black=None)
    scenario.update_presence("w")
    scenario.wait(HOUR)
    assert (scenario.frame("w").status, scenario.frame("w").away) == ("waiting", {})


def test_a_house_bot_waits_14_days_in_an_untimed_game():
    scenario = Scenario(black=BOT)
    scenario.play("e2e4 e7e5")
    scenario.update_presence("w", allowance=MINUTE)
    assert scenario.wait(14 * 24 * HOUR - 1) == []
    assert scenario.wait(1) == ["white_abandoned"]


@pytest.mark.parametrize(("absent", "clock"), [("w", (3600, 0)), ("b", None)])
def test_nobody_waits_that_long_on_a_clock_or_for_a_bot(absent, clock):
    scenario = Scenario(black=BOT, clock=clock)
    scenario.update_presence(absent, allowance=MINUTE)
    assert scenario.frame("w").away == {absent: 60}
