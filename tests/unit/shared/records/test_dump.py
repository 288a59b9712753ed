import msgspec
import pytest

from halfboard.game.evolve import apply
from halfboard.game.names import Name
from halfboard.records.details import details_of
from halfboard.records.dump import GameToDump, dumped
from halfboard.records.final_state import FinalState
from halfboard.records.record import record_of
from halfboard.views.game import is_visible_to, view
from testkit.bot_games import bot_game
from testkit.scenario import BLACK, BOT, WHITE, Scenario


def dump_of(scenario):
    game = scenario.game
    stored = GameToDump(record_of(game), details_of(game), FinalState.of(game), is_annulled=False)
    return dumped(stored, {seat.player: Name(seat.name) for seat in (WHITE, BLACK)})


@pytest.mark.parametrize(
    ("mode", "rules"), [("blind", "table"), ("blind", "wild16"), ("fog", "table")]
)
def test_what_a_side_knew_is_what_it_was_sent(mode, rules):
    scenario = bot_game("random", "random", mode=mode, rules=rules, plies=40)
    steps, game = dump_of(scenario).steps, None
    assert mode == "fog" or "try" in {step.type for step in steps}
    for step, entry in zip(steps, scenario.log[:-1], strict=True):  # the last is a resignation
        before, game = game, apply(game, entry)
        assert step.fen == game.board.fen()
        for color, knows in step.knows.items():
            sent = view(game, color, scenario.now, after=before)
            parts = sent.view, sent.touched, sent.captures, sent.announcements
            expected = parts if is_visible_to(color, entry) else None
            assert (knows and msgspec.structs.astuple(knows)) == expected


def test_tries_and_questions_are_in_order_and_a_house_bots_tries_are_its_own():
    scenario = Scenario(rules="berkeley", clock=(60, 0), black=BOT)
    scenario.play("e2e4")
    scenario.commit("d7c6")
    scenario.play("d7d5")
    scenario.act("w", "ask_any")
    scenario.commit("e4f5")
    scenario.wait(2000)
    scenario.play("e4d5")
    scenario.act("b", "resign")
    steps = msgspec.to_builtins(dump_of(scenario))["steps"]
    assert [(it["type"], it["by"], it["ply"], it["uci"], it["timeLeft"]) for it in steps] == [
        ("start", None, 0, None, None),
        ("move", "w", 0, "e2e4", 60),
        ("try", "b", 1, "d7c6", None),
        ("move", "b", 1, "d7d5", 60),
        ("ask_any", "w", 2, None, None),
        ("try", "w", 2, "e4f5", None),
        ("move", "w", 2, "e4d5", 58),
    ]
    assert steps[2]["knows"]["w"] is None
    assert steps[-1]["knows"]["b"]["view"]["board"] == "rnbqkbnr/ppp1pppp/8/8/8/8/8/8"
    assert steps[-1]["knows"]["b"]["announcements"][0]["square"] == "d5"
