import pytest

from testkit.scenario import Scenario, refused

THERE_AND_BACK = "g1f3 g8f6 f3g1 f6g8 "


def test_checkmate_wins():
    scenario = Scenario()
    scenario.play("f2f3 e7e5 g2g4 d8h4")
    assert scenario.outcome == ("0-1", "checkmate")
    assert scenario.frame("w").status == "finished"


def test_stalemate_draws():
    scenario = Scenario("7k/8/8/6Q1/8/8/8/K7 w - - 0 1")
    assert scenario.play("g5g6") == ["white_moved", "draw_stalemate"]
    assert scenario.outcome == ("1/2-1/2", "stalemate")


def test_game_is_drawn_when_nobody_can_mate():
    scenario = Scenario("7k/8/8/8/8/8/1r6/KB6 w - - 0 1")
    assert scenario.play("a1b2") == ["white_moved_captured", "draw_insufficient"]
    assert scenario.outcome == ("1/2-1/2", "insufficient")


def test_third_repetition_ends_a_blind_game_by_itself():
    scenario = Scenario()
    assert scenario.play(THERE_AND_BACK * 2) == ["black_moved", "draw_threefold"]
    assert scenario.outcome == ("1/2-1/2", "threefold")


def test_position_with_other_castling_rights_is_no_repetition():
    scenario = Scenario("r3k3/8/8/8/8/8/8/4K2R w Kq - 0 1")
    scenario.play("h1h2 a8a7 h2h1 a7a8 " * 2 + "h1h2")
    assert scenario.outcome == (None, None)
    assert scenario.play("a8a7")[-1] == "draw_threefold"


@pytest.mark.parametrize(("pawn", "reason"), [("3p4", None), ("p7", "threefold")])
def test_en_passant_sets_a_position_apart_only_if_it_can_be_played(pawn, reason):
    scenario = Scenario(f"7k/8/8/8/{pawn}/8/4P3/K7 w - - 0 1")
    scenario.play("e2e4 " + "h8h7 a1a2 h7h8 a2a1 " * 2)
    assert scenario.game.reason == reason


def test_fifty_moves_end_a_blind_game_by_themselves():
    scenario = Scenario("7k/8/8/8/8/8/8/KR6 w - - 98 80")
    assert scenario.play("b1b2 h8h7") == ["black_moved", "draw_fifty"]
    assert scenario.outcome == ("1/2-1/2", "fifty")


def test_pawn_move_starts_the_fifty_again():
    assert Scenario("7k/8/8/8/8/8/P7/KR6 w - - 99 80").play("a2a3 h8h7") == ["black_moved"]


@pytest.mark.parametrize(("mode", "count"), [("blind", 99), ("vanilla", 149)])
def test_mate_on_the_last_move_beats_the_move_count(mode, count):
    scenario = Scenario(f"7k/6pp/8/8/8/8/8/KR6 w - - {count} 80", mode=mode)
    scenario.play("b1b8")
    assert scenario.outcome == ("1-0", "checkmate")


def test_vanilla_game_runs_on_to_the_fifth_repetition():
    scenario = Scenario(mode="vanilla")
    assert scenario.play(THERE_AND_BACK * 4) == ["black_moved", "draw_threefold"]
    assert scenario.outcome == ("1/2-1/2", "fivefold")


def test_vanilla_game_runs_on_to_seventy_five_moves():
    scenario = Scenario("7k/8/8/8/8/8/8/KR6 w - - 148 80", mode="vanilla")
    assert scenario.play("b1b2 h8h7") == ["black_moved", "draw_fifty"]
    assert scenario.outcome == ("1/2-1/2", "seventyfive")


@pytest.mark.parametrize("action", ["resign", "abort", "offer_draw", "accept_draw", "claim_draw"])
def test_result_stands(action):
    scenario = Scenario()
    scenario.play("f2f3 e7e5 g2g4 d8h4")
    with refused("not_active"):
        scenario.act("b", action)
