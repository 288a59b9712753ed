import pickle
import random

import chess
import pytest

from halfboard.coach.experience import experience_of
from halfboard.coach.judge.judge import Judge
from halfboard.coach.judge.ruled_out import ruled_out
from halfboard.rules.fen import board_after
from halfboard.rules.rulesets import RULES_NAMES
from testkit import planted_errors as makers
from testkit.bot_games import bot_game
from testkit.coach import last_verdict, steps_of, turns_of, verdicts_on
from testkit.planted_errors import is_judged_rightly, planted
from testkit.scenario import Scenario


def played(turns, **terms):
    """Each word is a try, which may be refused, or "any"."""
    scenario = Scenario(**terms)
    for word in turns.split():
        scenario.act(scenario.game.to_move, "ask_any") if word == "any" else scenario.commit(word)
    return scenario.game


def main_reason(judged, *keys):
    return judged.verdict, *(getattr(judged.reasons[0], key) for key in keys)


@pytest.mark.parametrize(
    "terms", [{"rules": it} for it in RULES_NAMES] + [{"mode": "fog"}], ids=str
)
def test_what_a_player_never_learned_and_what_came_later_change_nothing(terms):
    one = verdicts_on(played("e2e3 g7g6 d1f3 g8h6 f3f7 e8f7 a2a3", **terms), "w")
    twin = verdicts_on(played("e2e3 h7h6 d1f3 a7a5 f3f7", **terms), "w")
    assert one[:3] == twin
    assert main_reason(twin[2], "kind", "square", "piece") == ("bad", "costly_capture", "f7", "q")
    assert [each.verdict for each in twin[:2]] == ["sound", "sound"]
    assert twin[0].heat == (0,) * 48 + (100,) * 16


def test_the_opponents_private_tries_change_nothing():
    quiet = played("e2e4 e7e5 g1f3 b8c6 f3e5", rules="wild16")
    probing = played("e2e4 e7d6 e7e5 g1f3 e5d4 e5f4 b8c6 f3e5", rules="wild16")
    assert verdicts_on(quiet, "w") == verdicts_on(probing, "w")


def test_a_turn_gets_the_same_verdict_alone_and_from_a_judge_that_was_pickled():
    game = played("e2e3 a7a6 d1f3 a6a5 f3f7")
    judge, found = Judge(), []
    for event in experience_of(steps_of(game), "w"):
        found += judge.verdicts([event])
        judge = pickle.loads(pickle.dumps(judge))
    assert found == verdicts_on(game, "w")
    assert found[-1] == last_verdict(game)


@pytest.mark.parametrize(
    "maker",
    [makers.queen_not_recaptured, makers.left_to_a_pawn, makers.try_ruled_out],
    ids=lambda maker: maker.__name__,
)
def test_a_planted_error_is_bad_for_the_right_reason(maker):
    case = planted(maker, seed=0)
    assert is_judged_rightly(case, last_verdict(case.scenario.game))


def test_a_reason_names_the_check_that_showed_the_piece():
    fen = "4k3/pp6/8/8/q7/8/4K1PP/R7 b - - 0 1"
    judged = last_verdict(played("a4a2 e2f3 b7b6 h2h3", fen=fen, rules="wild16"))
    assert main_reason(judged, "kind", "piece", "call", "ply", "directions") == (
        "bad",
        "missed_capture",
        "q",
        "check",
        1,
        ("rank",),
    )
    assert judged.plan[0].startswith("a1a")


def test_a_free_refusal_costs_the_turn_nothing_but_a_touched_piece_does():
    opening, fen = "d8d4", "r2qk2r/ppp2ppp/8/8/3P4/5N2/PPP2PPP/R2QK2R b - - 0 1"
    free = last_verdict(played(f"{opening} h2g3 f3d4", fen=fen, rules="wild16"))
    assert (free.verdict, [(it.move, it.verdict) for it in free.tries]) == (
        "sound",
        [("h2g3", "bad")],
    )
    bound = last_verdict(played(f"{opening} h2g3 h2h3", fen=fen))
    assert main_reason(bound, "kind", "piece") == ("bad", "bound_piece", "p")
    assert bound.plan[0].endswith("d4")


def test_asking_is_bad_where_a_yes_takes_the_turn_from_something_better():
    fen = "r5k1/5ppp/8/2p4q/3P4/8/5PPP/R2Q2K1 w - - 0 1"
    judged = last_verdict(played("any d4c5", fen=fen, rules="berkeley"))
    assert (main_reason(judged, "kind"), judged.plan[0]) == (("bad", "bound_to_capture"), "a1a8")


def test_in_fog_a_king_left_in_sight_is_lost_and_the_chance_follows_the_result():
    game = played("e2e4 f7f6 d1h5 g7g6 a2a3 g6g5 h5e8", mode="fog")
    assert main_reason(verdicts_on(game, "b")[2], "piece") == ("bad", "k")
    assert last_verdict(game).chance == 1


@pytest.mark.parametrize("seed", range(3))
def test_most_of_ten_aimless_rook_moves_are_bad(seed):
    judged = verdicts_on(planted(makers.aimless_rook_moves, seed).game, "w")
    assert sum(each.verdict == "bad" for each in judged) >= 5


def test_a_good_hunt_has_no_bad_move_and_a_stalemate_is_one():
    fen = "8/8/8/4k3/8/8/8/R3K3 w - - 0 1"
    hunt = bot_game("coach", "testkit.bots:CentreKing", rules="wild16", fen=fen).game
    assert (hunt.reason, {each.verdict for each in verdicts_on(hunt, "w")}) == (
        "checkmate",
        {"sound"},
    )
    stalemate = last_verdict(played("g5g6", fen="7k/5K2/8/6Q1/8/8/8/8 w - - 0 1"))
    assert main_reason(stalemate, "kind", "chance") == ("bad", "stalemate_risk", 1)


@pytest.mark.parametrize("rules", ["table", "english", "rand"])
def test_no_legal_move_is_ever_ruled_out(rules):
    game = bot_game("random", "casual", rules=rules, plies=40).game
    checked = 0
    for known, _ in turns_of(game, "w"):
        for move in board_after(game.start_fen, game.moves[: known.frame.view.ply]).legal_moves:
            assert ruled_out(known, move.uci()[:2], move.uci()[2:4]) is None
            checked += 1
    assert checked > 500


def test_nonsense_and_an_underpromotion_are_judged_like_any_turn():
    rng, scenario = random.Random(0), Scenario("8/P6k/8/8/8/7p/6PP/RN5K w - - 0 1")
    for _ in range(40):
        scenario.commit(rng.choice(["c3", "d4d5", "e5e5", "h2", "h2h4", "h2h3"]))
    scenario.commit("a7c8q")
    scenario.play("a7a8n")
    judged = last_verdict(scenario.game)
    assert (judged.move, len(judged.tries)) == ("a7a8n", 41)
    assert all(chess.Move.from_uci(each) for each in judged.plan)
