import pickle
import random
from collections import Counter

import chess
import pytest

from bench.mind.games import Pairing, endgames, play
from halfboard.bots.bot import ASK_ANY
from halfboard.bots.levels import General
from halfboard.bots.mind.values.calibration import calibrated
from halfboard.game.events import Attempted
from halfboard.rules.kriegspiel import is_pawn_capture
from halfboard.rules.rulesets import RULES_NAMES
from halfboard.rules.types import win_for
from testkit.bot_games import bot_game, replayed
from testkit.quick_general import QUICK_GENERAL, QuickGeneral
from testkit.scenario import Scenario


def choice(scenario, color="w", seed=0, bot=QuickGeneral):
    general = bot(random.Random(seed))
    for frame, _ in replayed(scenario, color):
        general.observe(frame)
    return general.choose(scenario.frame(color))


def is_ruled_out(game, move):
    """Judge by this turn's calls alone, as a person could."""
    tried = [(it.source, it.target, it.call) for it in game.attempts_this_turn]
    source, path = (
        chess.square_name(move.from_square),
        chess.between(move.from_square, move.to_square),
    )
    is_slider = game.board.piece_type_at(move.from_square) != chess.KING and not game.check
    return (
        game.is_told_no_pawn_captures
        and is_pawn_capture(game.board, move.from_square, move.to_square)
    ) or any(
        call == "wont_help"
        or target == chess.square_name(move.to_square)
        or (is_slider and path >> chess.parse_square(target) & 1)
        for piece, target, call in tried
        if piece == source
    )


@pytest.mark.parametrize("rules", RULES_NAMES)
def test_it_makes_no_try_that_the_calls_have_ruled_out(rules):
    scenario = bot_game(QUICK_GENERAL, "casual", rules=rules, plies=60)
    games = [game for _, game in replayed(scenario, "w")]
    failed = [
        (before, chess.Move.from_uci(event.source + event.target))
        for before in games
        for entry in scenario.log[before.version : before.version + 1]
        for event in entry.events
        if isinstance(event, Attempted) and event.by == "w"
    ]
    assert failed
    assert [move for before, move in failed if is_ruled_out(before, move)] == []


def test_it_recaptures():
    scenario = Scenario(rules="wild16")
    scenario.play("g1f3 e7e6 d2d4 d8h4 a2a3 h4d4")
    assert choice(scenario).to_square == chess.D4


def test_it_does_not_give_a_queen_for_a_guarded_pawn():
    scenario = Scenario("4k3/2p5/3p4/8/8/8/8/3QK3 w - - 0 1")
    assert chess.D6 not in {choice(scenario, seed=seed).to_square for seed in range(5)}


def test_it_mates_and_does_not_stalemate():
    assert choice(Scenario("7k/5K2/8/6Q1/8/8/8/8 w - - 0 1")).uci() in (
        "g5g7",
        "g5g8",
        "g5h4",
        "g5h5",
        "g5h6",
    )


def test_in_fog_it_takes_the_king_and_saves_its_own():
    scenario = Scenario(mode="fog")
    scenario.play("e2e4 f7f6 d1h5")
    assert choice(scenario, "b").uci() == "g7g6"
    scenario.play("a7a6")
    assert choice(scenario).uci() == "h5e8"


@pytest.mark.parametrize("rules", ["table", "wild16"])
def test_king_and_rook_mate_a_king_that_runs_for_the_centre(rules):
    fen = "8/8/8/4k3/8/8/8/R3K3 w - - 0 1"
    game = bot_game("general", "testkit.bots:CentreKing", rules=rules, fen=fen).game
    assert (game.result, game.reason) == ("1-0", "checkmate")


@pytest.mark.parametrize("king", ["testkit.bots:CentreKing", "random"])
def test_two_bishops_mate(king):
    for _, color, fen in endgames([chess.BISHOP] * 2, games=2, seed=0):
        bots = ("general", king) if color == "w" else (king, "general")
        assert bot_game(*bots, rules="berkeley", fen=fen).game.result == win_for(color)


def test_its_chances_follow_the_material():
    def chance(fen):
        general = QuickGeneral(random.Random(0))
        general.observe(frame := Scenario(fen).frame("w"))
        general.choose(frame)
        return general.chance

    start = chess.STARTING_FEN
    assert 0.45 < chance(start) < 0.6
    assert chance(start.replace("rnbq", "r3")) > 0.8
    assert chance(start.replace("RNBQ", "R3")) < 0.2


def test_it_asks_in_some_turns_and_not_in_all():
    calls = bot_game(QUICK_GENERAL, "sentry", rules="berkeley", plies=60).game.calls
    assert 0 < sum(call.text in ("has_any", "no_any") for call in calls) < 25


def test_it_does_not_ask_where_a_yes_would_force_a_bad_capture():
    scenario = Scenario("3r3k/8/8/2p5/3P4/8/3Q4/K7 w - - 0 1", rules="berkeley")
    assert choice(scenario) is not ASK_ANY


def test_a_seed_fixes_the_game_and_openings_vary():
    def line(seed):
        return bot_game(QUICK_GENERAL, "casual", seed=seed, plies=6).game.moves

    assert line(1) == line(1)
    assert max(Counter(line(seed)[::2] for seed in range(20)).values()) <= 2


def test_it_thinks_less_when_short_of_time_and_can_change_process():
    def after_two_moves(seconds):
        scenario = Scenario(clock=(seconds, 0))
        scenario.play("a2a3 a7a6 b2b3 b7b6 c2c3 c7c6 d2d3 d7d6")
        general = General(random.Random(0))
        for frame, _ in replayed(scenario, "w"):
            general.observe(frame)
        assert pickle.loads(pickle.dumps(general)).choose(frame) == general.choose(frame)
        return len(general.mind.belief.population.rows)

    assert 4 * after_two_moves(2) < after_two_moves(600)


def test_a_small_lead_is_stated_as_smaller_and_the_order_of_chances_is_kept():
    stated = [calibrated(percent / 100) for percent in range(101)]
    assert stated == sorted(stated)
    assert 0.5 < stated[65] < 0.6
    assert stated[0] < 0.001 < 0.999 < stated[100]


def test_an_ending_that_cannot_be_won_is_drawn_by_agreement_where_fifty_moves_do_not_draw():
    (scheduled,) = endgames([chess.KNIGHT] * 2, games=1, seed=0)
    game = play((Pairing(QUICK_GENERAL, QUICK_GENERAL, "berkeley", 0), scheduled)).played.game
    assert (game.reason, game.ply < 200) == ("agreement", True)
