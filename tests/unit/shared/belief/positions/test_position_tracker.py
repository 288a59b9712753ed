import random

import chess
import pytest

from halfboard.belief.positions.boards import occupancy, whole_board
from halfboard.belief.positions.position_tracker import PositionTracker
from halfboard.rules.rulesets import RULES_NAMES
from testkit.bot_games import bot_game, replayed
from testkit.scenario import Scenario

EVERY_GAME = [("fog", "table"), *(("blind", rules) for rules in RULES_NAMES)]


def followed(scenario, color="w", positions=4000):
    tracker = PositionTracker(random.Random(1), positions)
    for frame, _ in replayed(scenario, color):
        tracker.observe(frame)
    return tracker


def boards(tracker, frame):
    return [whole_board(row, frame) for row in tracker.population.rows]


@pytest.mark.parametrize(("mode", "rules"), EVERY_GAME)
@pytest.mark.parametrize("color", ["w", "b"])
def test_with_room_for_every_position_the_true_one_is_never_lost(mode, rules, color):
    fen = (
        "r3k3/1p6/8/2P5/8/8/8/4K2R b Kq - 0 1"
        if color == "w"
        else "4k2r/8/8/8/2p5/8/1P6/R3K3 w Qk - 0 1"
    )
    scenario = bot_game("casual", "casual", mode=mode, rules=rules, plies=14, fen=fen)
    tracker = PositionTracker(random.Random(1), 10**6)
    for frame, game in replayed(scenario, color):
        if not game.is_over:
            tracker.observe(frame)
            own_way_up = game.board if color == "w" else game.board.mirror()
            truth = [own_way_up.pieces_mask(kind, chess.BLACK) for kind in chess.PIECE_TYPES]
            assert (tracker.population.rows[:, :6].view("u8") == truth).all(axis=1).any()


@pytest.mark.parametrize(("mode", "rules"), EVERY_GAME)
def test_however_few_it_keeps_they_fit_what_is_known(mode, rules):
    scenario = bot_game("casual", "casual", mode=mode, rules=rules, seed=3, plies=80)
    tracker = PositionTracker(random.Random(1), 50)
    for frame, game in replayed(scenario, "b"):
        if not game.is_over:
            tracker.observe(frame)
            board = whole_board(tracker.population.rows[0], frame)
            assert board.occupied_co[chess.BLACK] == game.board.occupied_co[chess.BLACK]
            assert board.occupied.bit_count() == game.board.occupied.bit_count()
            assert board.is_check() == game.board.is_check()


def test_one_unseen_move_leaves_twenty_positions():
    scenario = Scenario()
    scenario.play("e2e4")
    assert len(followed(scenario, "b").population.rows) == 20


def test_a_count_of_pawn_captures_places_a_pawn():
    scenario = Scenario(rules="wild16")
    scenario.play("e2e4 d7d5")
    heat = occupancy(followed(scenario).population, scenario.frame("w"))
    assert heat[chess.D5] + heat[chess.F5] == pytest.approx(1)


def test_after_rejoining_it_has_the_tally_and_the_check():
    scenario = Scenario(rules="berkeley")
    scenario.play("d2d4 e7e5 d4e5 f8b4")
    tracker, frame = PositionTracker(random.Random(1), 300), scenario.frame("w")
    tracker.observe(frame)
    found = boards(tracker, frame)
    assert len(found) > 1
    assert {(it.is_check(), it.occupied.bit_count()) for it in found} == {(True, 31)}


@pytest.mark.parametrize("rules", ["table", "berkeley"])
def test_it_recovers_from_a_promotion_to_a_knight(rules):
    scenario = Scenario("7k/8/8/8/8/8/2p1K3/R7 b - - 0 1", rules=rules)
    scenario.play("c2c1n a1c1 h8h7")
    assert followed(scenario).is_lone_king
