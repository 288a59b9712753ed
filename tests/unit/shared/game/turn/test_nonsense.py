"""Tries that the player knows to be impossible, by each ruleset's own text."""

import random

import chess
import pytest

from halfboard.rules.earlier_rulebooks import before_nonsense
from halfboard.rules.geometry import own_side
from halfboard.rules.kriegspiel import check_directions, could_answer_check
from halfboard.rules.rulebooks import rulebook_for
from testkit.kriegspiel_oracle import THEIR_NAMES
from testkit.noninterference import STARTS
from testkit.scenario import Scenario

EVERY_RULESET = pytest.mark.parametrize("rules", THEIR_NAMES)
BISHOP_CHECK = "d2d4 e7e5 a2a4 f8b4"


def call_under(rules, strict):
    return ["nonsense" if rules in strict else "illegal_move"]


@EVERY_RULESET
def test_a_repeat(rules):
    scenario = Scenario(rules=rules)
    scenario.play("e2e4 e7e5")
    assert scenario.commit("e4e5") == ["illegal_move"]
    strict = ("berkeley", "berkeley_plain", "cincinnati", "rand")
    assert scenario.commit("e4e5") == call_under(rules, strict)
    scenario.play("a2a3 a7a6")
    assert scenario.commit("e4e5") == ["illegal_move"]


@EVERY_RULESET
def test_a_pawn_capture_when_none_was_announced(rules):
    assert Scenario(rules=rules).commit("e2d3") == call_under(rules, ("cincinnati", "rand"))


@pytest.mark.parametrize("rules", ["berkeley", "english"])
def test_a_pawn_capture_after_a_no(rules):
    scenario = Scenario(rules=rules)
    scenario.act("w", "ask_any")
    assert scenario.commit("e2d3") == call_under(rules, ("berkeley",))


@EVERY_RULESET
def test_a_capture_by_a_pawn_that_was_not_named(rules):
    scenario = Scenario(rules=rules)
    scenario.play("e2e4 d7d5")
    assert scenario.commit("e4f5") == ["illegal_move"]
    assert scenario.commit("a2b3") == call_under(rules, ("rand",))


@EVERY_RULESET
def test_a_try_that_cannot_answer_the_check(rules):
    scenario = Scenario(rules=rules)
    scenario.play(BISHOP_CHECK)
    assert scenario.commit("g1f3") == call_under(rules, ("cincinnati", "rand"))


@pytest.mark.parametrize(
    ("fen", "check", "plausible", "absurd"),
    [
        (chess.STARTING_FEN, BISHOP_CHECK, "a4a5 e1d2", "a1a3 d1d3"),
        ("4k3/8/8/4n3/8/8/2P3P1/R3K2R b KQ - 0 1", "e5f3", "e1d2", "e1g1 a1a3 c2c3"),
        ("3k4/8/8/8/1n6/8/5P2/1Q2K3 b - - 0 1", "b4c2", "b1d3", "f2f3"),
        ("4r2k/8/8/8/4n3/8/Q7/4K3 b - - 0 1", "e4f6", "e1e2", "a2a3"),
        ("4r2k/8/8/4n3/8/8/Q7/4K3 b - - 0 1", "e5f3", "e1e2", "a2e2"),
    ],
)
def test_which_tries_could_answer_a_check(fen, check, plausible, absurd):
    scenario = Scenario(fen, rules="rand")
    scenario.play(check)
    for tries, call in ((plausible, "illegal_move"), (absurd, "nonsense")):
        assert [scenario.commit(each) for each in tries.split()] == [[call]] * len(tries.split())


def test_a_check_in_the_starting_position_has_no_direction_to_go_by():
    scenario = Scenario("4r2k/8/8/8/8/8/Q7/4K3 w - - 0 1", rules="rand")
    assert scenario.commit("a2a3") == ["illegal_move"]


def test_every_legal_answer_is_plausible_from_the_movers_own_pieces():
    rng = random.Random(1)
    checks = [chess.Board("8/8/8/2k5/3Pp3/8/8/4K3 b - d3 0 1")]  # answered en passant
    for fen in STARTS * 8:
        board = chess.Board(fen)
        while board.ply() < 150 and not board.is_game_over():
            board.push(rng.choice([*board.legal_moves]))
            checks += [board.copy(stack=False)] * board.is_check()
    assert len(checks) > 200
    for board in checks:
        own, directions = own_side(board, board.turn), check_directions(board)
        assert all(could_answer_check(own, move, directions) for move in board.legal_moves), board


def test_a_stored_game_goes_on_without_the_call():
    scenario = Scenario(rules="rand", rulebook=before_nonsense(rulebook_for("blind", "rand")))
    assert scenario.commit("e2d3") == ["illegal_move"]
