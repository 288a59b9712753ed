import pytest

from halfboard.game.commands import Create
from halfboard.game.decide.seating import rematch_of
from halfboard.game.events import TimeControl
from halfboard.game.ids import is_id
from testkit.scenario import BLACK, BOT, WHITE, Scenario, refused


def finished(*args, **options):
    scenario = Scenario(*args, **options)
    scenario.act("w", "resign")
    return scenario


def test_two_offers_make_one_new_game():
    scenario = finished()
    scenario.act("w", "offer_rematch")
    assert scenario.frame("b").rematch.offered_by == "w"
    scenario.act("b", "offer_rematch")
    assert scenario.frame("w").rematch.offered_by is None
    assert is_id(scenario.frame("w").rematch.game)
    with refused("no_rematch"):
        scenario.act("w", "offer_rematch")


def test_rematch_swaps_colours_and_keeps_the_rest():
    fen = "7k/8/8/8/8/8/8/KR6 w - - 0 1"
    scenario = finished(fen, mode="vanilla", clock=(60, 2))
    seats = {"w": BLACK, "b": WHITE}
    assert rematch_of(scenario.game) == Create("vanilla", fen, TimeControl(60_000, 2000), seats)


def test_house_bot_agrees_at_once():
    scenario = finished(black=BOT)
    scenario.act("w", "offer_rematch")
    assert is_id(scenario.frame("w").rematch.game)


@pytest.mark.parametrize("by", "wb")
def test_offer_can_be_declined_or_withdrawn(by):
    scenario = finished()
    scenario.act("w", "offer_rematch")
    scenario.act(by, "decline_rematch")
    assert scenario.frame("b").rematch.offered_by is None
    with refused("no_offer"):
        scenario.act(by, "decline_rematch")


def test_you_cannot_agree_with_yourself():
    scenario = finished()
    scenario.act("w", "offer_rematch")
    with refused("already_offered"):
        scenario.act("w", "offer_rematch")


def test_after_five_offers_you_can_only_accept():
    scenario = finished()
    for _ in range(5):
        scenario.act("w", "offer_rematch")
        scenario.act("b", "decline_rematch")
    with refused("already_offered"):
        scenario.act("w", "offer_rematch")
    scenario.act("b", "offer_rematch")
    scenario.act("w", "offer_rematch")
    assert is_id(scenario.frame("w").rematch.game)


def test_rematch_waits_for_the_end():
    with refused("no_rematch"):
        Scenario().act("w", "offer_rematch")


def test_rematch_needs_an_opponent():
    scenario = Scenario(black=None)
    scenario.act("w", "abort")
    with refused("no_rematch"):
        scenario.act("w", "offer_rematch")
