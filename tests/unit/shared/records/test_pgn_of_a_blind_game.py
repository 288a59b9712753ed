import io

import chess.pgn
import pytest

from halfboard.records.calls import calls_of
from halfboard.records.details import details_of
from halfboard.records.pgn import to_pgn
from halfboard.records.record import record_of
from halfboard.rules.earlier_rulebooks import before_nonsense
from halfboard.rules.rulebooks import rulebook_for
from halfboard.rules.rulesets import RULES_NAMES
from testkit.pgn import imports, one_import
from testkit.scenario import BOT, Scenario


def finished(rules, rulebook=None):
    scenario = Scenario(rules=rules, rulebook=rulebook, clock=(60, 1), black=BOT)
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
    call = "nonsense" if rules in ("cincinnati", "rand") else "illegal_move"
    assert f"[%try e2d3 {call}]" in elsewhere.comments[0]

    for saved in (text, str(elsewhere)):
        back = one_import(saved)
        assert back.details == details
        for field in ("mode", "rules", "moves", "seats", "result", "reason"):
            assert getattr(back.record, field) == getattr(record, field)
        assert [call.text for call in calls_of(back.record, back.details)] == [
            s.text for s in game.calls
        ]


def test_an_earlier_releases_export_keeps_its_calls_and_its_draw():
    drawn = Scenario(rules="berkeley", rulebook=before_nonsense(rulebook_for("blind", "berkeley")))
    drawn.play("g1f3 g8f6 f3g1 f6g8 " * 2)
    for game in (finished("rand", before_nonsense(rulebook_for("blind", "rand"))), drawn.game):
        back = one_import(to_pgn(record_of(game), details_of(game)))
        assert back.record.reason == game.reason
        assert [call.text for call in calls_of(back.record, back.details)] == [
            call.text for call in game.calls
        ]


@pytest.mark.parametrize(
    ("true", "false"),
    [
        ("e2d3 illegal_move", "e2d3 wont_help"),
        ("e2d3 illegal_move", "e2d3 hello"),
        ("e2d3 illegal_move", "e2e3 illegal_move"),
        ("e2d3 illegal_move", "z9 illegal_move"),
        ("white_moved_captured", "white_castled_kingside"),
        ("black_in_check", "black_in_check file"),
    ],
)
def test_what_cannot_be_true_is_a_problem_with_its_line(true, false):
    game = finished("table")
    text = to_pgn(record_of(game), details_of(game)).replace(true, false)
    (problem,) = imports(text)
    assert false in text.splitlines()[problem.line - 1]


def test_unknown_rules_are_a_problem():
    (problem,) = imports('[BlindRules "house"]\n1. e4 *')
    assert "BlindRules" in problem.message


def test_a_fog_game_comes_back_whole():
    scenario = Scenario(mode="fog", clock=(60, 1), black=BOT)
    scenario.play("f2f3 e7e5 g2g4 d8h4 a2a3 h4e1")
    record, details = record_of(scenario.game), details_of(scenario.game)
    text = to_pgn(record, details)
    assert '[Variant "Fog of War"]' in text
    back = one_import(text)
    assert back.details == details
    for field in ("mode", "moves", "seats", "result", "reason"):
        assert getattr(back.record, field) == getattr(record, field)
