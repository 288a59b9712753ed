import pytest

from halfboard.game.commands import Create
from halfboard.game.decide.seating import rematch_of
from halfboard.game.events import TimeControl
from halfboard.game.ids import is_id
from tests.support.table import BLACK, BOT, WHITE, Table, refused


def finished(*args, **options):
    table = Table(*args, **options)
    table.act("w", "resign")
    return table


def test_two_offers_make_one_new_game():
    table = finished()
    table.act("w", "offer_rematch")
    assert table.frame("b").rematch.offered_by == "w"
    table.act("b", "offer_rematch")
    assert table.frame("w").rematch.offered_by is None
    assert is_id(table.frame("w").rematch.game)
    with refused("no_rematch"):
        table.act("w", "offer_rematch")


def test_rematch_swaps_colours_and_keeps_the_rest():
    fen = "7k/8/8/8/8/8/8/KR6 w - - 0 1"
    table = finished(fen, mode="vanilla", clock=(60, 2))
    seats = {"w": BLACK, "b": WHITE}
    assert rematch_of(table.game) == Create("vanilla", fen, TimeControl(60_000, 2000), seats)


def test_house_bot_agrees_at_once():
    table = finished(black=BOT)
    table.act("w", "offer_rematch")
    assert is_id(table.frame("w").rematch.game)


@pytest.mark.parametrize("by", "wb")
def test_offer_can_be_declined_or_withdrawn(by):
    table = finished()
    table.act("w", "offer_rematch")
    table.act(by, "decline_rematch")
    assert table.frame("b").rematch.offered_by is None
    with refused("no_offer"):
        table.act(by, "decline_rematch")


def test_you_cannot_agree_with_yourself():
    table = finished()
    table.act("w", "offer_rematch")
    with refused("already_offered"):
        table.act("w", "offer_rematch")


def test_after_five_offers_you_can_only_accept():
    table = finished()
    for _ in range(5):
        table.act("w", "offer_rematch")
        table.act("b", "decline_rematch")
    with refused("already_offered"):
        table.act("w", "offer_rematch")
    table.act("b", "offer_rematch")
    table.act("w", "offer_rematch")
    assert is_id(table.frame("w").rematch.game)


def test_rematch_waits_for_the_end():
    with refused("no_rematch"):
        Table().act("w", "offer_rematch")


def test_rematch_needs_an_opponent():
    table = Table(black=None)
    table.act("w", "abort")
    with refused("no_rematch"):
        table.act("w", "offer_rematch")
