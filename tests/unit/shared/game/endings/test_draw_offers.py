import pytest

from testkit.scenario import Scenario, refused


@pytest.fixture
def offered():
    scenario = Scenario()
    scenario.act("w", "offer_draw")
    return scenario


@pytest.mark.parametrize("answer", ["accept_draw", "offer_draw"])
def test_accepting_or_offering_back_draws(offered, answer):
    assert offered.act("b", answer) == ["draw_agreed"]
    assert offered.outcome == ("1/2-1/2", "agreement")
    assert offered.frame("w").draw_offer is None


@pytest.mark.parametrize("answer", ["accept_draw", "decline_draw"])
def test_you_cannot_answer_your_own_offer(offered, answer):
    with refused("no_offer"):
        offered.act("w", answer)


def test_declined_offer_cannot_be_accepted(offered):
    offered.act("b", "decline_draw")
    with refused("no_offer"):
        offered.act("b", "accept_draw")


def test_offer_outlasts_your_move_and_their_tries_but_not_their_move(offered):
    offered.play("e2e4")
    offered.commit("e7e4")
    assert offered.frame("b").draw_offer == "w"
    offered.play("e7e5")
    assert offered.frame("b").draw_offer is None


def test_you_may_offer_once_a_turn(offered):
    offered.act("b", "decline_draw")
    with refused("already_offered"):
        offered.act("w", "offer_draw")
    offered.play("e2e4")
    offered.act("w", "offer_draw")
    assert offered.frame("b").draw_offer == "w"


def test_standing_offer_cannot_be_made_again(offered):
    offered.play("e2e4")
    with refused("already_offered"):
        offered.act("w", "offer_draw")
