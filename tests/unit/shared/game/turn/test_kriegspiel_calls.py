import msgspec
import pytest

from testkit.bot_games import bot_game
from testkit.kriegspiel_oracle import THEIR_NAMES, compare
from testkit.scenario import Scenario, refused

EVERY_RULESET = pytest.mark.parametrize("rules", THEIR_NAMES)


def last_calls(scenario, count, viewer="b"):
    said = msgspec.to_builtins(scenario.frame(viewer).announcements[-count:])
    return [
        {k: v for k, v in each.items() if k not in ("n", "by", "ply", "audience")} for each in said
    ]


@EVERY_RULESET
def test_another_referee_agrees(rules):
    answers = [answer for seed in range(4) for answer in compare(rules, seed)]
    assert {"moved", "illegal_move"} <= {answer.outcome for answer in answers}
    assert len({name for answer in answers for name in answer.directions}) == 5


@EVERY_RULESET
def test_there_is_no_touch_move_and_an_impossible_try_is_private(rules):
    scenario = Scenario(rules=rules)
    for impossible in ("e2", "e4e5", "e7e5", "a1a3"):
        with refused("impossible_try"):
            scenario.commit(impossible)
    call = "nonsense" if rules in ("cincinnati", "rand") else "illegal_move"
    assert scenario.commit("e2d3") == [call]
    assert scenario.heard("b") == ([] if rules == "wild16" else [call])
    assert scenario.play("g1f3") == ["white_moved"]


def test_en_passant_sounds_like_a_capture_on_the_victims_square():
    scenario = Scenario(rules="wild16")
    scenario.play("e2e4 a7a6 e4e5 d7d5")
    assert last_calls(scenario, 1) == [{"text": "pawn_tries", "count": 1}]
    scenario.play("e5d6")
    assert last_calls(scenario, 2) == [
        {"text": "white_moved_captured", "square": "d5", "taken": "pawn"},
        {"text": "pawn_tries", "count": 2},
    ]


@EVERY_RULESET
def test_castling_sounds_like_any_move_and_only_rand_calls_promotion(rules):
    scenario = Scenario("8/P7/6k1/8/8/8/8/4K2R w K - 0 1", rules=rules)
    assert scenario.play("e1g1") == ["white_moved"]
    assert scenario.play("g6g5 a7a8q") == ["white_moved", *["white_promoted"] * (rules == "rand")]


def test_a_double_check_has_both_directions():
    scenario = Scenario("4k3/8/8/8/4N3/8/8/K3R3 w - - 0 1", rules="berkeley")
    scenario.play("e4f6")
    assert last_calls(scenario, 1) == [{"text": "black_in_check", "directions": ("file", "knight")}]


def test_who_hears_yes_must_capture_with_a_pawn():
    scenario = Scenario(rules="berkeley")
    assert scenario.act("w", "ask_any") == ["no_any"]
    with refused("cannot_ask"):
        scenario.act("w", "ask_any")
    scenario.play("e2e4 d7d5")
    assert scenario.act("w", "ask_any") == ["has_any"]
    for other in ("g1f3", "e4e5", "d5e4", "d4e3"):
        with refused("must_capture_with_pawn"):
            scenario.commit(other)
    assert scenario.commit("e4f5") == ["illegal_move"]
    scenario.play("e4d5 d8d5")


@pytest.mark.parametrize(("rules", "told"), [("berkeley", {"any": 1}), ("wild16", {"piece": 1})])
def test_the_tally_is_no_finer_than_the_calls_until_the_end(rules, told):
    scenario = Scenario("r3k3/7p/8/8/8/8/8/R3K3 w - - 0 1", rules=rules)
    scenario.play("a1a8")
    assert (scenario.frame("w").captures.by_you, scenario.frame("b").captures.by_opponent) == (
        told,
        {"r": 1},
    )
    scenario.act("b", "resign")
    assert scenario.frame("w").captures.by_you == {"r": 1}


def test_in_english_one_failed_pawn_try_frees_you():
    scenario = Scenario(rules="english")
    scenario.play("e2e4 d7d5")
    scenario.commit("e4f5")
    scenario.act("w", "ask_any")
    scenario.commit("e4f5")  # known to fail, so it does not count
    with refused("must_capture_with_pawn"):
        scenario.commit("g1f3")
    scenario.commit("a2b3")
    assert not scenario.frame("w").must_capture_with_pawn
    scenario.play("g1f3")


def test_in_english_en_passant_is_called_where_the_pawn_lands():
    scenario = Scenario(rules="english")
    scenario.play("e2e4 a7a6 e4e5 d7d5 e5d6")
    assert last_calls(scenario, 1) == [{"text": "white_moved_captured_ep", "square": "d6"}]


@pytest.mark.parametrize(
    ("rules", "call"),
    [
        ("berkeley_plain", {"text": "black_moved"}),
        ("cincinnati", {"text": "has_any"}),
        ("rand", {"text": "pawn_tries", "squares": ("c4", "e4")}),
    ],
)
def test_what_is_said_unasked_of_pawn_captures(rules, call):
    scenario = Scenario(rules=rules)
    scenario.play("e2e4 a7a6 c2c4 d7d5")
    assert last_calls(scenario, 1) == [call]
    with refused("cannot_ask"):
        scenario.act("w", "ask_any")


def test_in_rand_the_stalemated_player_loses():
    scenario = Scenario("k7/8/8/1Q6/8/8/8/K7 w - - 0 1", rules="rand")
    assert scenario.play("b5b6") == ["white_moved", "black_stalemated"]
    assert scenario.outcome == ("1-0", "stalemate")


def test_open_chess_has_no_such_rules():
    with refused("bad_request"):
        Scenario(mode="vanilla", rules="wild16")


@EVERY_RULESET
def test_the_bots_play_by_them(rules):
    assert bot_game("recon", "casual", rules=rules, plies=60).game.ply >= 30
