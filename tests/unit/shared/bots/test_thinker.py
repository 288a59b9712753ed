import asyncio
import random

import chess
import pytest
from msgspec.structs import replace

from bench.mind.games import endgames
from halfboard.bots.bot import OFFER_DRAW
from halfboard.bots.casual import Casual
from halfboard.bots.levels import Recon, Scout
from halfboard.bots.random_mover import RandomMover
from halfboard.bots.thinker import Errors
from halfboard.rules.types import win_for
from halfboard.views.game import view
from testkit.bots import InlinePlayer, arena_game_between, play_out
from testkit.quick_general import QuickGeneral
from testkit.scenario import BOT, Scenario


def start_bot(scenario, seed=0, **traits):
    bot = type("Changed", (QuickGeneral,), traits)(random.Random(seed))
    bot.observe(scenario.frame("w"))
    return bot


def show(scenario, bot, moves):
    for move in moves.split():
        before = scenario.game
        scenario.commit(move)
        bot.observe(view(scenario.game, "w", scenario.now, after=before))


def hidden_men(bot):
    return {
        sum(int(it).bit_count() for it in row[:6].view("u8"))
        for row in bot.mind.belief.population.rows
    }


def take_turn(scenario, bot):
    """Return the bot's tries, the last of which is its move."""
    tries, ply = [], scenario.game.ply
    while scenario.game.ply == ply:
        tries.append(bot.choose(scenario.frame("w")).uci())
        show(scenario, bot, tries[-1])
    assert len(set(tries)) == len(tries)
    return tries


def test_the_same_frames_and_seed_give_the_same_moves_whatever_is_hidden():
    games = []
    for replies in ("a7a6 b7b6 h7h6", "g8f6 f6g8 b8c6"):
        scenario = Scenario(white=BOT)
        bot = start_bot(scenario, seed=5)
        tries = []
        for reply in replies.split():
            tries += take_turn(scenario, bot)
            show(scenario, bot, reply)
        games.append((scenario.frame("w"), tries, scenario.game.board.fen()))
    (frame, tries, truth), (other_frame, other_tries, other_truth) = games
    assert truth != other_truth
    assert (frame, tries) == (other_frame, other_tries)


def test_a_whole_game_is_repeated_from_its_frames_alone():
    first = InlinePlayer(Recon(random.Random(1)))
    asyncio.run(arena_game_between(first, InlinePlayer(Casual(random.Random(2)))).play())
    second, tries = Recon(random.Random(1)), []
    for frame in first.frames:
        second.observe(frame)
        if frame.status == "active" and frame.view.to_move == "w":
            tries.append(second.choose(frame))
    assert tries == first.tries


@pytest.mark.parametrize(("overlooking", "takes_back"), [(0, True), (1, False)])
def test_it_recaptures_unless_it_overlooks_that(overlooking, takes_back):
    scenario = Scenario(white=BOT)
    bot = start_bot(scenario, errors=Errors(overlooking=overlooking))
    show(scenario, bot, "e2e4 d7d5 b1c3 d5e4")
    assert (take_turn(scenario, bot)[-1] == "c3e4") == takes_back


@pytest.mark.parametrize(("forgetting", "positions"), [(0, 2), (1, 20)])
def test_a_call_that_it_forgets_rules_nothing_out(forgetting, positions):
    scenario = Scenario(white=BOT, rules="wild16")
    bot = start_bot(scenario, errors=Errors(forgetting=forgetting))
    show(scenario, bot, "e2e4 d7d5")
    assert len(bot.mind.belief.population.rows) == positions


def test_a_rash_one_sends_a_piece_far_ahead():
    scenario = Scenario(white=BOT)
    bots = [start_bot(scenario, errors=Errors(rashness=it)) for it in (0.0, 0.5)]
    scenario.play("e2e3 a7a6")
    for bot in bots:
        bot.observe(scenario.frame("w"))
    careful, rash = (bot.choose(scenario.frame("w")).to_square // 8 for bot in bots)
    assert careful < 4 <= rash


def test_it_promotes():
    scenario = Scenario("7k/P6p/8/8/8/8/8/4K3 w - - 0 1", white=BOT)
    assert take_turn(scenario, start_bot(scenario))[-1] == "a7a8q"


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("fen", ["7k/5K2/8/8/8/8/8/1Q6", "k7/p1K5/P7/8/8/8/8/6RR"])
def test_it_mates_where_it_could_stalemate(fen, seed):
    scenario = Scenario(f"{fen} w - - 0 1", white=BOT)
    take_turn(scenario, start_bot(scenario, seed))
    assert scenario.outcome == ("1-0", "checkmate")


@pytest.mark.parametrize("piece", [chess.QUEEN, chess.ROOK])
def test_recon_mates_a_lone_king(piece):
    for _, color, fen in endgames([piece], games=2, seed=0):
        bots = (Recon, RandomMover) if color == "w" else (RandomMover, Recon)
        assert play_out(*bots, fen).result == win_for(color)


@pytest.mark.parametrize("level", [Scout, Recon])
def test_it_beats_the_random_mover(level):
    assert play_out(RandomMover, level).result == "0-1"


@pytest.mark.parametrize("before_restart", ["", "g1", "e2d3"])
def test_after_a_restart_it_finishes_the_turn_with_any_touched_piece(before_restart):
    scenario = Scenario(white=BOT)
    scenario.play("a2a4 b7b5 a4b5 h7h5 b5b6 h5h4 b6a7 h4h3 a7b8q h3g2 b8c8 g2h1q")
    for text in before_restart.split():
        scenario.commit(text)
    touched, bot = scenario.game.touched or "", start_bot(scenario)
    assert hidden_men(bot) == {12}
    assert take_turn(scenario, bot)[-1].startswith(touched)


def test_it_catches_up_with_moves_that_it_missed():
    scenario = Scenario(white=BOT)
    bot = start_bot(scenario)
    scenario.play("e2e4 d7d5 e4d5 d8d5")
    bot.observe(scenario.frame("w"))
    assert hidden_men(bot) == {15}
    assert take_turn(scenario, bot)


def test_with_a_wrong_belief_it_still_finds_the_only_move():
    scenario = Scenario("k3r3/8/8/8/8/8/3P1P1B/3RKR2 w - - 0 1", white=BOT)
    bot = Recon(random.Random(0))
    bot.observe(replace(scenario.frame("w"), start_board="k6n/8/8/8/8/8/3P1P1B/3RKR2"))
    assert take_turn(scenario, bot)[-1] == "h2e5"


GIVING_ALL_AWAY = (
    "e2e4 g8f6 d1h5 f6h5 f1a6 b8a6 g1f3 h7h6 f3g5 h6g5 b1c3 a8b8 c3d5 b8a8 d5f6 e7f6 d2d3 a8b8 "
    "c1f4 g5f4 g2g3 f4g3 h1g1 g3h2 a2a3 h2g1q e1d2 g1a1 b2b3 a1a3 f2f4 h5f4"
)


@pytest.mark.parametrize(("resigns", "has_resigned"), [(True, True), (False, False)])
def test_a_strong_level_resigns_after_three_hopeless_turns(resigns, has_resigned):
    scenario = Scenario(white=BOT)
    bot, choices = start_bot(scenario, resigns=resigns), []
    show(scenario, bot, GIVING_ALL_AWAY)
    for moves in ("d2d1 h8g8", "d1d2 g8h8", ""):
        choices.append(bot.choose(scenario.frame("w")))
        show(scenario, bot, moves)
    assert [choice is None for choice in choices] == [False, False, has_resigned]


def test_it_plays_out_a_lost_position_that_was_set_up():
    resigning = type("Resigning", (QuickGeneral,), {"resigns": True})
    game = play_out(resigning, QuickGeneral, "qq5k/8/8/8/4K3/8/8/r7 w - - 0 1")
    assert (game.result, game.reason) == ("0-1", "checkmate")


@pytest.mark.parametrize(("moves", "accepts"), [("e2e3 e7e6", False), (GIVING_ALL_AWAY, True)])
def test_it_takes_a_draw_when_it_is_losing_and_not_at_the_start(moves, accepts):
    scenario = Scenario(white=BOT)
    bot = start_bot(scenario)
    show(scenario, bot, moves)
    take_turn(scenario, bot)
    assert bot.accepts_draw(scenario.frame("w")) == accepts


def test_it_takes_no_draw_straight_after_a_capture_that_may_have_changed_everything():
    scenario = Scenario("3qk3/8/8/8/8/8/4P3/4K3 w - - 0 1", white=BOT)
    bot = start_bot(scenario)
    bot.choose(scenario.frame("w"))
    assert bot.accepts_draw(scenario.frame("w"))
    show(scenario, bot, "e2e3 d8d4 e3d4")
    assert not bot.accepts_draw(scenario.frame("w"))


def test_two_minds_agree_a_draw_that_neither_can_win():
    players = [InlinePlayer(QuickGeneral(random.Random(seed))) for seed in (1, 2)]
    game = asyncio.run(
        arena_game_between(*players, "4kb2/8/8/p1p1p1p1/P1P1P1P1/8/8/4KB2 w - - 0 1").play()
    )
    assert game.reason == "agreement"
    assert max(player.tries.count(OFFER_DRAW) for player in players) == 1
