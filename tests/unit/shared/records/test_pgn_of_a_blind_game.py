import io

import chess.pgn
import pytest

from halfboard.records.calls import calls_of
from halfboard.records.details import details_of
from halfboard.records.pgn import imported, to_pgn
from halfboard.records.record import record_of
from halfboard.rules.rulesets import RULES_NAMES
from testkit.pgn import one_game
from testkit.scenario import BOT, Scenario, refused


def finished(rules):
    scenario = Scenario(rules=rules, clock=(60, 1), black=BOT)
    scenario.commit("e2d3")
    scenario.play("e2e4")
    scenario.commit("d7c6")
    scenario.play("d7d5")
    scenario.commit("e4f5")
    if scenario.game.may_ask_any:
        scenario.act("w", "ask_any")
    scenario.play("e4d5 e7e6 f1b5")
    scenario.commit("e8d7")
    scenario.act("w", "resign")
    return scenario.game


@pytest.mark.parametrize("rules", RULES_NAMES)
def test_it_opens_elsewhere_and_comes_back_whole(rules):
    game = finished(rules)
    record, details = record_of(game), details_of(game)
    text = to_pgn(record, details)

    elsewhere = chess.pgn.read_game(io.StringIO(text))
    assert (elsewhere.errors, elsewhere.end().ply()) == ([], 5)
    assert "[%try e2d3 illegal_move]" in elsewhere.comments[0]

    for saved in (text, str(elsewhere)):
        back = imported(one_game(saved), saved)
        assert back.details == details
        for field in ("mode", "rules", "moves", "seats", "result", "reason"):
            assert getattr(back.record, field) == getattr(record, field)
        assert [call.text for call in calls_of(back.record, back.details)] == [
            s.text for s in game.calls
        ]


@pytest.mark.parametrize(
    ("true", "false"),
    [
        ("e2d3 illegal_move", "e2d3 wont_help"),
        ("e2d3 illegal_move", "e2d3 hello"),
        ('"table"', '"fog"'),
    ],
)
def test_tries_that_cannot_be_true_are_refused(true, false):
    game = finished("table")
    text = to_pgn(record_of(game), details_of(game)).replace(true, false)
    with refused("bad_request" if "wont" in false else "bad_pgn"):
        imported(one_game(text), text)
