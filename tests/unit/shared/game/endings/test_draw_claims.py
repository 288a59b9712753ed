import pytest

from testkit.scenario import Scenario, refused


@pytest.mark.parametrize("by", "wb")
def test_either_player_may_claim_a_third_repetition(by):
    scenario = Scenario(mode="vanilla")
    scenario.play("g1f3 g8f6 f3g1 f6g8 " * 2)
    assert scenario.frame(by).can_claim_draw
    assert scenario.act(by, "claim_draw") == ["draw_threefold"]
    assert scenario.outcome == ("1/2-1/2", "threefold")
    assert not scenario.frame(by).can_claim_draw


def test_fifty_moves_may_be_claimed():
    scenario = Scenario("7k/8/8/8/8/8/8/KR6 w - - 99 80", mode="vanilla")
    scenario.play("b1b2")
    assert scenario.act("b", "claim_draw") == ["draw_fifty"]
    assert scenario.outcome == ("1/2-1/2", "fifty")


def test_claim_lapses_when_the_position_moves_on():
    scenario = Scenario(mode="vanilla")
    scenario.play("g1f3 g8f6 f3g1 f6g8 " * 2 + "b1c3")
    with refused("no_claim"):
        scenario.act("b", "claim_draw")


@pytest.mark.parametrize("mode", ["blind", "vanilla"])
def test_second_repetition_is_no_grounds(mode):
    scenario = Scenario(mode=mode)
    scenario.play("g1f3 g8f6 f3g1 f6g8")
    assert not scenario.frame("w").can_claim_draw
    with refused("no_claim"):
        scenario.act("w", "claim_draw")
