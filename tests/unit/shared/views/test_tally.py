import pytest

from halfboard.protocol.frames import Tally
from testkit.scenario import Scenario

EXCHANGES = "e2e4 d7d5 e4d5 d8d5 b1c3 d5a2 a1a2"


@pytest.mark.parametrize("mode", ["blind", "vanilla"])
def test_tally_counts_what_each_side_took(mode):
    scenario = Scenario(mode=mode)
    scenario.play(EXCHANGES)
    assert scenario.frame("w").captures == Tally({"p": 1, "q": 1}, {"p": 2})
    assert scenario.frame("b").captures == Tally({"p": 2}, {"p": 1, "q": 1})


def test_en_passant_takes_a_pawn():
    scenario = Scenario()
    scenario.play("e2e4 a7a6 e4e5 d7d5 e5d6")
    assert scenario.frame("w").captures == Tally({"p": 1}, {})


def test_promoted_piece_counts_only_when_taken_and_as_what_it_became():
    scenario = Scenario("r6k/4P3/8/8/8/8/8/1K6 w - - 0 1")
    scenario.play("e7e8q")
    assert scenario.frame("b").captures == Tally({}, {})
    scenario.play("a8e8")
    assert scenario.frame("b").captures == Tally({"q": 1}, {})


def test_castling_takes_nothing():
    scenario = Scenario("4k3/8/8/8/8/8/8/4K2R w K - 0 1")
    scenario.play("e1g1")
    assert scenario.frame("w").captures == Tally({}, {})


def test_spectator_of_a_blind_game_gets_the_tally_only_at_the_end():
    scenario = Scenario()
    scenario.play(EXCHANGES)
    assert scenario.frame(None).captures == Tally({}, {})
    scenario.act("b", "resign")
    assert scenario.frame(None).captures == scenario.frame("w").captures
