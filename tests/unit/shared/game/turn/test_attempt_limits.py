import pytest

from halfboard.game.decide import turn
from testkit.scenario import Scenario, refused


@pytest.fixture
def flooded():
    """White has used up the turn's attempts. The knight is pinned, and b2 has nothing to take."""
    scenario = Scenario("4r1k1/8/8/8/8/8/PP2N3/RB2K3 w - - 0 1")
    for _ in range(200):
        assert scenario.commit("h5h6") == ["no_such_piece"]
    return scenario


@pytest.mark.parametrize("text", ["h5h6", "e8e7", "a1a2"])
def test_moderator_stops_calling_a_flood(flooded, text):
    with refused("too_many_attempts"):
        flooded.commit(text)


def test_legal_move_is_still_taken_and_the_next_turn_starts_afresh(flooded):
    flooded.play("b2b3 g8g7")
    assert flooded.commit("h5h6") == ["no_such_piece"]


@pytest.mark.parametrize(
    ("probe", "call", "again"), [("e2", "wont_help", "e2c3"), ("b2c3", "illegal_move", "b2c3q")]
)
def test_flood_buys_no_unheard_probe(flooded, probe, call, again):
    flooded.commit(probe)
    assert flooded.heard("b")[200:] == [call]
    with refused("too_many_attempts"):
        flooded.commit(again)


def test_touch_move_outlasts_the_limit(flooded):
    assert flooded.commit("b2h5") == []
    with refused("must_move_touched"):
        flooded.commit("a2a3")
    with refused("too_many_attempts"):
        flooded.commit("b2h6")


def test_each_player_has_a_limit_for_the_whole_game(monkeypatch):
    monkeypatch.setattr(turn, "MAX_ATTEMPTS_A_GAME", 2)
    scenario = Scenario()
    scenario.commit("h5")
    scenario.commit("h5")
    scenario.play("e2e4")
    assert scenario.commit("h5") == ["no_such_piece"]
    scenario.play("e7e5")
    with refused("too_many_attempts"):
        scenario.commit("h5")
