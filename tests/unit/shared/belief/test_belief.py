import random

import chess
import pytest

from halfboard.belief.belief import Belief
from halfboard.belief.listener import Listener
from halfboard.rules.rulesets import RULES_NAMES
from testkit.bot_games import bot_game, replayed
from testkit.populations import occupancy, whole_board
from testkit.scenario import Scenario

EVERY_GAME = [("fog", "table"), *(("blind", rules) for rules in RULES_NAMES)]


class Follower(Belief):
    def __init__(self, positions):
        super().__init__(random.Random(1), positions)
        self.listener = Listener()

    def observe(self, frame):
        if news := self.listener.read(frame):
            self.hear(news)


def followed(scenario, color="w", positions=4000):
    belief = Follower(positions)
    for frame, _ in replayed(scenario, color):
        belief.observe(frame)
    return belief


def boards(belief, frame):
    return [whole_board(row, frame) for row in belief.population.rows]


@pytest.mark.parametrize(("mode", "rules"), EVERY_GAME)
@pytest.mark.parametrize("color", ["w", "b"])
def test_with_room_for_every_position_the_true_one_is_never_lost(mode, rules, color):
    fen = (
        "r3k3/1p6/8/2P5/8/8/8/4K2R b Kq - 0 1"
        if color == "w"
        else "4k2r/8/8/8/2p5/8/1P6/R3K3 w Qk - 0 1"
    )
    scenario = bot_game("casual", "casual", mode=mode, rules=rules, plies=14, fen=fen)
    belief = Follower(10**6)
    for frame, game in replayed(scenario, color):
        if not game.is_over:
            belief.observe(frame)
            own_way_up = game.board if color == "w" else game.board.mirror()
            truth = [own_way_up.pieces_mask(kind, chess.BLACK) for kind in chess.PIECE_TYPES]
            assert (belief.population.rows[:, :6].view("u8") == truth).all(axis=1).any()


@pytest.mark.parametrize(("mode", "rules"), EVERY_GAME)
def test_however_few_it_keeps_they_fit_what_is_known(mode, rules):
    scenario = bot_game("casual", "casual", mode=mode, rules=rules, seed=3, plies=80)
    belief = Follower(50)
    for frame, game in replayed(scenario, "b"):
        if not game.is_over:
            belief.observe(frame)
            board = whole_board(belief.population.rows[0], frame)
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
    belief, frame = Follower(300), scenario.frame("w")
    belief.observe(frame)
    found = boards(belief, frame)
    assert len(found) > 1
    assert {(it.is_check(), it.occupied.bit_count()) for it in found} == {(True, 31)}


@pytest.mark.parametrize("rules", ["table", "berkeley"])
def test_it_recovers_from_a_promotion_to_a_knight(rules):
    scenario = Scenario("7k/8/8/8/8/8/2p1K3/R7 b - - 0 1", rules=rules)
    scenario.play("c2c1n a1c1 h8h7")
    assert followed(scenario).is_lone_king


def test_a_refusal_removes_the_positions_that_would_have_allowed_the_try():
    scenario = Scenario(rules="berkeley")
    scenario.play("e2e4 e7e5")
    scenario.commit("e4e5")
    belief = followed(scenario)
    assert occupancy(belief.population, scenario.frame("w"))[chess.E5] == pytest.approx(1)
    assert 0 < belief.share_kept < 0.3


def test_a_part_of_the_positions_gives_the_chances_that_all_of_them_do():
    scenario = Scenario(rules="berkeley")
    scenario.play("a2a3 e7e6 b2b3 d7d6 c2c3 g7g6 d2d3 b7b6")
    whole, part = (
        occupancy(followed(scenario, "w", it).population, scenario.frame("w"))
        for it in (10**6, 1500)
    )
    assert part == pytest.approx(whole, abs=0.06)


def test_the_fewest_positions_still_hold_every_square_of_a_lone_king():
    scenario = Scenario("8/8/8/4k3/8/8/P7/K7 w - - 0 1")
    scenario.play("a1b1 e5e6 b1a1 e6e5 a1b1 e5f5")
    assert (
        len(followed(scenario, positions=2).population.rows)
        == len(followed(scenario).population.rows)
        > 40
    )
