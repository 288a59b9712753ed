import chess
import pytest

from halfboard.bots.from_frame import tries
from testkit.bot_games import bot_game
from testkit.fog_oracle import compare
from testkit.scenario import MINUTE, Scenario, refused


def fog(fen=chess.STARTING_FEN, **options):
    return Scenario(fen, mode="fog", **options)


def test_another_referee_agrees():
    assert {compare(seed).reason for seed in range(6)} == {"king_captured", "fifty"}


def test_you_see_where_you_can_move_and_what_stands_there():
    scenario = fog()
    scenario.play("e2e4 d7d5")
    view = scenario.frame("w").view
    assert view.board == "8/8/8/3p4/4P3/8/PPPP1PPP/RNBQKBNR"
    assert {"d5", "e5", "a6", "h5"} <= set(view.visible)
    assert "f5" not in view.visible


def test_a_blocked_pawn_does_not_show_what_blocks_it():
    scenario = fog()
    scenario.play("e2e4 e7e5")
    assert "e5" not in scenario.frame("w").view.visible
    assert chess.Move.from_uci("e4e5") not in tries(scenario.frame("w"))
    with refused("impossible_try"):
        scenario.commit("e4e5")
    assert scenario.heard("b") == ["white_moved", "black_moved"]


def test_a_pawn_that_can_be_taken_en_passant_is_seen_for_that_turn():
    scenario = fog("4k3/3p4/8/4P3/8/8/8/K7 b - - 0 1")
    scenario.play("d7d5")
    view = scenario.frame("w").view
    assert (view.board, view.en_passant) == ("8/8/8/3pP3/8/8/8/K7", "d6")
    scenario.play("a1a2 e8f8")
    assert scenario.frame("w").view.board == "8/8/8/4P3/8/8/K7/8"


def test_there_is_no_check_and_taking_the_king_wins():
    scenario = fog()
    assert scenario.play("f2f3 e7e5 g2g4 d8h4") == ["black_moved"]
    assert not scenario.frame("w").view.check
    assert scenario.play("a2a3 h4e1") == ["black_moved", "black_captured_king"]
    assert scenario.outcome == ("0-1", "king_captured")


@pytest.mark.parametrize("rook", ["4r3", "5r2", "6r1"])
def test_a_king_castles_out_of_through_and_into_attack(rook):
    fog(f"k7/{rook}/8/8/8/8/8/4K2R w K - 0 1").play("e1g1")


def test_a_spectator_sees_no_piece_and_hears_no_capture():
    scenario = fog()
    scenario.play("e2e4 d7d5 e4d5")
    frame = scenario.frame(None)
    assert (frame.view.board, frame.view.visible) == ("8/8/8/8/8/8/8/8", ())
    assert scenario.heard(None) == ["white_moved", "black_moved", "white_moved"]
    assert scenario.frame("b").captures.by_opponent == {"p": 1}


def test_a_bare_king_plays_on_and_can_win_on_time():
    scenario = fog("k7/8/8/8/8/8/1p6/K7 w - - 0 1", clock=(60, 0))
    scenario.play("a1b2 a8a7")
    assert not scenario.game.is_over
    scenario.wait(2 * MINUTE)
    assert scenario.outcome == ("0-1", "timeout")


def test_repetition_draws():
    scenario = fog()
    scenario.play("g1f3 g8f6 f3g1 f6g8 " * 2)
    assert scenario.outcome == ("1/2-1/2", "threefold")


def test_having_no_move_draws():
    scenario = fog("7K/8/8/8/8/8/pp1p4/krbN4 w - - 0 1")
    scenario.play("h8g8")
    assert scenario.outcome == ("1/2-1/2", "stalemate")


@pytest.mark.parametrize("bot", ["casual", "lookout"])
def test_the_house_bots_hunt_the_king(bot):
    games = [bot_game(bot, "random", mode="fog", seed=seed).game for seed in range(3)]
    assert {(game.result, game.reason) for game in games} == {("1-0", "king_captured")}
