import asyncio
import random

import chess
import pytest
from msgspec.structs import replace

from bench.recon import ReconWithoutStart, endgames
from halfboard.bots.casual import Casual
from halfboard.bots.random_mover import RandomMover
from halfboard.bots.recon.recon import Recon, Scout
from halfboard.protocol.frames import ClockView
from halfboard.rules.types import win_for
from halfboard.views.game import view
from testkit.bots import InlinePlayer, arena_game_between, play_out
from testkit.scenario import BOT, Scenario


def start_bot(scenario, seed=0):
    bot = Recon(random.Random(seed))
    bot.observe(scenario.frame("w"))
    return bot


def show(scenario, bot, moves):
    for move in moves.split():
        before = scenario.game
        scenario.commit(move)
        bot.observe(view(scenario.game, "w", scenario.now, after=before))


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


def test_it_recaptures():
    scenario = Scenario(white=BOT)
    bot = start_bot(scenario)
    show(scenario, bot, "e2e4 d7d5 b1c3 d5e4")
    assert take_turn(scenario, bot)[-1] == "c3e4"


def test_it_does_not_take_a_guarded_pawn():
    scenario = Scenario("4k3/8/2p5/3p4/8/8/8/3QK3 w - - 0 1", white=BOT)
    assert take_turn(scenario, start_bot(scenario))[-1] != "d1d5"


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
def test_it_mates_a_lone_king_that_may_be_anywhere(piece):
    for fixture in endgames(piece, games=2, seed=0):
        bots = (
            (ReconWithoutStart, RandomMover)
            if fixture.color == "w"
            else (RandomMover, ReconWithoutStart)
        )
        assert play_out(*bots, fixture.start_fen).result == win_for(fixture.color)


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
    kinds = [piece.kind for piece in bot.tracker.belief.pieces]
    assert (kinds.count(chess.PAWN), kinds.count(chess.QUEEN), len(kinds)) == (5, 2, 12)
    assert take_turn(scenario, bot)[-1].startswith(touched)


def test_it_catches_up_with_moves_that_it_missed():
    scenario = Scenario(white=BOT)
    bot = start_bot(scenario)
    scenario.play("e2e4 d7d5 e4d5 d8d5")
    bot.observe(scenario.frame("w"))
    assert len(bot.tracker.belief.pieces) == 15
    assert take_turn(scenario, bot)


def test_with_a_wrong_belief_it_still_finds_the_only_move():
    scenario = Scenario("k3r3/8/8/8/8/8/3P1P1B/3RKR2 w - - 0 1", white=BOT)
    bot = Recon(random.Random(0))
    bot.observe(replace(scenario.frame("w"), start_board="k6n/8/8/8/8/8/3P1P1B/3RKR2"))
    assert take_turn(scenario, bot)[-1] == "h2e5"


def test_short_of_time_it_searches_no_deeper_than_one_move():
    class Shallow(Recon):
        search_widths = ()

    def first_try(level, frame):
        bot = level(random.Random(0))
        bot.observe(frame)
        return bot.choose(frame)

    frames = [Scenario(each.start_fen).frame(each.color) for each in endgames(chess.ROOK, 8, 0)]
    hurried = [replace(frame, clock=ClockView(2, 2, frame.you, 60, 0)) for frame in frames]
    shallow = [first_try(Shallow, frame) for frame in frames]
    assert [first_try(Recon, frame) for frame in hurried] == shallow
    assert [first_try(Recon, frame) for frame in frames] != shallow
