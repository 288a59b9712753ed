import pytest

from halfboard.protocol.frames import Tally
from tests.support.table import Table

EXCHANGES = "e2e4 d7d5 e4d5 d8d5 b1c3 d5a2 a1a2"


@pytest.mark.parametrize("mode", ["blind", "vanilla"])
def test_tally_counts_what_each_side_took(mode):
    table = Table(mode=mode)
    table.play(EXCHANGES)
    assert table.frame("w").captures == Tally({"p": 1, "q": 1}, {"p": 2})
    assert table.frame("b").captures == Tally({"p": 2}, {"p": 1, "q": 1})


def test_en_passant_takes_a_pawn():
    table = Table()
    table.play("e2e4 a7a6 e4e5 d7d5 e5d6")
    assert table.frame("w").captures == Tally({"p": 1}, {})


def test_promoted_piece_counts_only_when_taken_and_as_what_it_became():
    table = Table("r6k/4P3/8/8/8/8/8/1K6 w - - 0 1")
    table.play("e7e8q")
    assert table.frame("b").captures == Tally({}, {})
    table.play("a8e8")
    assert table.frame("b").captures == Tally({"q": 1}, {})


def test_castling_takes_nothing():
    table = Table("4k3/8/8/8/8/8/8/4K2R w K - 0 1")
    table.play("e1g1")
    assert table.frame("w").captures == Tally({}, {})


def test_spectator_of_a_blind_game_gets_the_tally_only_at_the_end():
    table = Table()
    table.play(EXCHANGES)
    assert table.frame(None).captures == Tally({}, {})
    table.act("b", "resign")
    assert table.frame(None).captures == table.frame("w").captures
