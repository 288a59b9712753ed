import pytest

from halfboard.views.game import is_visible_to
from testkit.scenario import VIEWERS, Scenario, refused


@pytest.mark.parametrize("mode", ["blind", "vanilla"])
def test_only_you_know_which_piece_you_touched(mode):
    scenario = Scenario(mode=mode)
    assert scenario.commit("g1") == []
    assert [scenario.frame(viewer).touched for viewer in VIEWERS] == ["g1", None, None]
    assert [is_visible_to(viewer, scenario.log[-1]) for viewer in VIEWERS] == [True, False, False]


@pytest.mark.parametrize("first", ["g1", "g1g3"])
@pytest.mark.parametrize("second", ["e2e4", "e2", "e5e6"])
def test_touched_piece_must_move(first, second):
    scenario = Scenario()
    scenario.commit(first)
    with refused("must_move_touched", "g1"):
        scenario.commit(second)


def test_touching_the_same_piece_again_changes_nothing():
    scenario = Scenario()
    scenario.commit("g1")
    before = scenario.game
    scenario.commit("g1")
    assert scenario.game is before


def test_you_may_try_square_after_square_with_the_touched_piece():
    scenario = Scenario()
    said = [scenario.commit(text) for text in ("e2d3", "e2f3", "e2e3")]
    assert said == [["illegal_move"], ["illegal_move"], ["white_moved"]]
    assert [scenario.frame(viewer).touched for viewer in VIEWERS] == [None, None, None]


@pytest.mark.parametrize("text", ["d4d5", "a1a2", "e2c3"])
def test_piece_that_cannot_move_does_not_bind_you(text):
    scenario = Scenario("4r1k1/8/8/8/8/8/P3N3/RB2K3 w - - 0 1")
    scenario.commit(text)
    assert scenario.play("a2a3") == ["white_moved"]


def test_end_of_the_game_lets_go_of_the_piece():
    scenario = Scenario()
    scenario.commit("g1")
    scenario.act("w", "resign")
    assert scenario.frame("w").touched is None
