import pytest

from tests.support.table import HOUR, MINUTE, SECOND, VIEWERS, Table


@pytest.fixture
def table():
    table = Table()
    table.play("e2e4 e7e5")
    return table


def test_everyone_sees_how_long_an_absent_player_has_left(table):
    table.roll_call("b", allowance=MINUTE)
    table.wait(20 * SECOND)
    assert [table.frame(viewer).away for viewer in VIEWERS] == [{"b": 40}] * 3


def test_staying_away_loses_even_off_your_turn(table):
    table.roll_call("b", allowance=MINUTE)
    assert table.wait(MINUTE - 1) == []
    assert table.wait(1) == ["black_abandoned"]
    assert table.outcome == ("1-0", "abandonment")
    assert table.frame("w").away == {}


def test_coming_back_in_time_saves_the_game(table):
    table.roll_call("b", allowance=MINUTE)
    table.wait(MINUTE - 1)
    table.roll_call()
    table.wait(HOUR)
    assert (table.frame("w").status, table.frame("w").away) == ("active", {})


def test_leaving_before_both_have_moved_aborts():
    table = Table()
    table.play("e2e4")
    table.roll_call("b")
    table.wait(HOUR)
    assert table.frame("w").status == "aborted"


def test_leaving_a_side_that_cannot_mate_is_a_draw():
    table = Table("7k/8/8/8/8/8/8/KR6 w - - 0 1")
    table.play("b1b2 h8h7")
    table.roll_call("w")
    assert table.wait(HOUR) == ["white_abandoned", "draw_insufficient"]
    assert table.outcome == ("1/2-1/2", "abandonment")


def test_whoever_left_first_loses(table):
    table.roll_call("b")
    table.wait(1)
    table.roll_call("wb")
    assert table.wait(HOUR) == ["black_abandoned"]


@pytest.mark.parametrize(
    ("moves", "said"), [("g1f3", "black_abandoned"), ("g1f3 g8f6", "white_abandoned")]
)
def test_when_both_leave_together_the_side_to_move_loses(table, moves, said):
    table.play(moves)
    table.roll_call("wb")
    assert table.wait(HOUR) == [said]


@pytest.mark.parametrize(("seconds", "said"), [(59, "black_abandoned"), (61, "white_out_of_time")])
def test_earlier_of_flag_and_absence_decides(seconds, said):
    table = Table(clock=(60, 0))
    table.play("e2e4 e7e5")
    table.roll_call("b", allowance=seconds * SECOND)
    assert table.wait(HOUR) == [said]


def test_you_need_not_sit_by_your_invitation():
    table = Table(black=None)
    table.roll_call("w")
    table.wait(HOUR)
    assert (table.frame("w").status, table.frame("w").away) == ("waiting", {})
