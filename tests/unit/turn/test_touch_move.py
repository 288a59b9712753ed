import pytest

from halfboard.game.view import notices
from tests.support.table import VIEWERS, Table, refused


@pytest.mark.parametrize("mode", ["blind", "vanilla"])
def test_only_you_know_which_piece_you_touched(mode):
    table = Table(mode=mode)
    assert table.commit("g1") == []
    assert [table.frame(viewer).touched for viewer in VIEWERS] == ["g1", None, None]
    assert [notices(viewer, table.log[-1]) for viewer in VIEWERS] == [True, False, False]


@pytest.mark.parametrize("first", ["g1", "g1g3"])
@pytest.mark.parametrize("second", ["e2e4", "e2", "e5e6"])
def test_touched_piece_must_move(first, second):
    table = Table()
    table.commit(first)
    with refused("must_move_touched", "g1"):
        table.commit(second)


def test_touching_the_same_piece_again_changes_nothing():
    table = Table()
    table.commit("g1")
    before = table.game
    table.commit("g1")
    assert table.game is before


def test_you_may_try_square_after_square_with_the_touched_piece():
    table = Table()
    said = [table.commit(text) for text in ("e2d3", "e2f3", "e2e3")]
    assert said == [["illegal_move"], ["illegal_move"], ["white_moved"]]
    assert [table.frame(viewer).touched for viewer in VIEWERS] == [None, None, None]


@pytest.mark.parametrize("text", ["d4d5", "a1a2", "e2c3"])
def test_piece_that_cannot_move_does_not_bind_you(text):
    table = Table("4r1k1/8/8/8/8/8/P3N3/RB2K3 w - - 0 1")
    table.commit(text)
    assert table.play("a2a3") == ["white_moved"]


def test_end_of_the_game_lets_go_of_the_piece():
    table = Table()
    table.commit("g1")
    table.act("w", "resign")
    assert table.frame("w").touched is None
