import pytest

from tests.support.table import Table, refused


@pytest.mark.parametrize("by", "wb")
def test_either_player_may_claim_a_third_repetition(by):
    table = Table(mode="vanilla")
    table.play("g1f3 g8f6 f3g1 f6g8 " * 2)
    assert table.frame(by).can_claim_draw
    assert table.act(by, "claim_draw") == ["draw_threefold"]
    assert table.outcome == ("1/2-1/2", "threefold")
    assert not table.frame(by).can_claim_draw


def test_fifty_moves_may_be_claimed():
    table = Table("7k/8/8/8/8/8/8/KR6 w - - 99 80", mode="vanilla")
    table.play("b1b2")
    assert table.act("b", "claim_draw") == ["draw_fifty"]
    assert table.outcome == ("1/2-1/2", "fifty")


def test_claim_lapses_when_the_position_moves_on():
    table = Table(mode="vanilla")
    table.play("g1f3 g8f6 f3g1 f6g8 " * 2 + "b1c3")
    with refused("no_claim"):
        table.act("b", "claim_draw")


@pytest.mark.parametrize("mode", ["blind", "vanilla"])
def test_second_repetition_is_no_grounds(mode):
    table = Table(mode=mode)
    table.play("g1f3 g8f6 f3g1 f6g8")
    assert not table.frame("w").can_claim_draw
    with refused("no_claim"):
        table.act("w", "claim_draw")
