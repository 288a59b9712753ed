import pytest

from halfboard.game.evolve import replay
from halfboard.records.calls import calls_of
from halfboard.records.details import details_of
from halfboard.records.record import record_of
from testkit.scenario import BLACK, BOT, SECOND, Scenario, refused


def against_the_bot(**options):
    return Scenario(mode="vanilla", black=BOT, **options)


def test_your_move_goes_back_together_with_the_reply():
    scenario = against_the_bot()
    scenario.play("e2e4 d7d5")
    before = scenario.frame("w")
    scenario.play("e4d5 d8d5")
    assert scenario.act("w", "takeback") == ["white_took_back"]
    after = scenario.frame("w")
    assert (after.view, after.truth, after.captures) == (before.view, before.truth, before.captures)
    assert replay(scenario.log) == scenario.game


def test_before_the_reply_only_your_move_goes_back():
    scenario = against_the_bot()
    scenario.play("e2e4")
    scenario.act("w", "takeback")
    assert scenario.frame("w").truth.moves == ()
    assert not scenario.frame("w").can_take_back


def test_the_clocks_go_back_too():
    scenario = against_the_bot(clock=(60, 1))
    for move in ("e2e4", "e7e5", "g1f3", "b8c6"):
        scenario.wait(3 * SECOND)
        scenario.play(move)
    before = scenario.frame("w").clock
    for move in ("f1b5", "a7a6"):
        scenario.wait(7 * SECOND)
        scenario.play(move)
    scenario.act("w", "takeback")
    assert scenario.frame("w").clock == before


def test_a_position_that_was_taken_back_is_no_repetition():
    scenario = against_the_bot()
    scenario.play("g1f3 g8f6")
    for _ in range(3):
        scenario.play("f3g1 f6g8")
        assert not scenario.frame("w").can_claim_draw
        scenario.act("w", "takeback")


def test_the_record_holds_only_what_stood():
    scenario = against_the_bot()
    scenario.play("a2a3 e7e5")
    scenario.commit("e2e5")
    scenario.act("w", "takeback")
    scenario.play("f2f3 e7e5 g2g4 d8h4")
    record = record_of(scenario.game)
    assert record.moves == ("f2f3", "e7e5", "g2g4", "d8h4")
    assert len(calls_of(record, details_of(scenario.game))) == 5


@pytest.mark.parametrize(
    ("mode", "opponent"), [("blind", BOT), ("fog", BOT), ("vanilla", BLACK)], ids=str
)
def test_none_with_hidden_pieces_or_against_a_person(mode, opponent):
    scenario = Scenario(mode=mode, black=opponent)
    scenario.play("e2e4 e7e5")
    assert not scenario.frame("w").can_take_back
    with refused("no_takeback"):
        scenario.act("w", "takeback")
