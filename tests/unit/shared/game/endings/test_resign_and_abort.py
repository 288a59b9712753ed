import pytest

from testkit.scenario import Scenario, refused


@pytest.mark.parametrize(
    ("by", "said", "result"), [("w", "white_resigned", "0-1"), ("b", "black_resigned", "1-0")]
)
def test_you_may_resign_on_either_turn(by, said, result):
    scenario = Scenario()
    assert scenario.act(by, "resign") == [said]
    assert scenario.outcome == (result, "resignation")


def test_invitation_is_aborted_and_not_resigned():
    scenario = Scenario(black=None)
    with refused("not_active"):
        scenario.act("w", "resign")
    scenario.act("w", "abort")
    assert scenario.frame("w").status == "aborted"


@pytest.mark.parametrize("by", "wb")
def test_either_player_may_abort_before_both_have_moved(by):
    scenario = Scenario()
    scenario.play("e2e4")
    assert scenario.frame(by).can_abort
    assert scenario.act(by, "abort") == []
    assert (scenario.frame(by).status, scenario.outcome) == ("aborted", (None, None))


def test_once_both_have_moved_it_is_too_late_to_abort():
    scenario = Scenario()
    scenario.play("e2e4 e7e5")
    assert not scenario.frame("w").can_abort
    with refused("too_late_to_abort"):
        scenario.act("w", "abort")
