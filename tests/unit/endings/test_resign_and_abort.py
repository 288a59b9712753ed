import pytest

from tests.support.table import Table, refused


@pytest.mark.parametrize(
    ("by", "said", "result"), [("w", "white_resigned", "0-1"), ("b", "black_resigned", "1-0")]
)
def test_you_may_resign_on_either_turn(by, said, result):
    table = Table()
    assert table.act(by, "resign") == [said]
    assert table.outcome == (result, "resignation")


def test_invitation_is_aborted_and_not_resigned():
    table = Table(black=None)
    with refused("not_active"):
        table.act("w", "resign")
    table.act("w", "abort")
    assert table.frame("w").status == "aborted"


@pytest.mark.parametrize("by", "wb")
def test_either_player_may_abort_before_both_have_moved(by):
    table = Table()
    table.play("e2e4")
    assert table.frame(by).can_abort
    assert table.act(by, "abort") == []
    assert (table.frame(by).status, table.outcome) == ("aborted", (None, None))


def test_once_both_have_moved_it_is_too_late_to_abort():
    table = Table()
    table.play("e2e4 e7e5")
    assert not table.frame("w").can_abort
    with refused("too_late_to_abort"):
        table.act("w", "abort")
