import random

import chess
import pytest
from msgspec.structs import replace

from bench.casual import OPPONENTS, measure
from halfboard.bots.casual import MAX_TRIES, Casual
from halfboard.protocol.frames import Tally
from testkit.scenario import BOT, Scenario

SEEDS = range(10)


def start_bot(scenario, seed):
    bot = Casual(random.Random(seed))
    bot.observe(scenario.frame("w"))
    return bot


def take_turn(scenario, bot):
    """Return the bot's tries, the last of which is its move, or None if it resigned."""
    tries, ply = [], scenario.game.ply
    while scenario.game.ply == ply:
        move = bot.choose(scenario.frame("w"))
        if move is None:
            return [*tries, None]
        tries.append(move.uci())
        scenario.commit(move.uci())
        bot.observe(scenario.frame("w"))
    return tries


@pytest.mark.parametrize("opponent", OPPONENTS)
def test_it_plays_whole_games_without_resigning(opponent):
    score = measure(opponent, games=4, seed=0)
    assert (score.games, score.resignations) == (4, 0)


@pytest.mark.parametrize("seed", SEEDS)
def test_in_check_it_tries_the_king_and_then_finds_the_block(seed):
    scenario = Scenario("k3r3/8/8/8/8/8/1B1P1PPP/3RKRN1 w - - 0 1", white=BOT)
    tries = take_turn(scenario, start_bot(scenario, seed))
    assert tries[0] == "e1e2"
    assert tries[-1] in ("g1e2", "b2e5")
    assert len(set(tries)) == len(tries)


@pytest.mark.parametrize("seed", SEEDS)
def test_it_hits_back_where_it_lost_a_piece(seed):
    scenario = Scenario(white=BOT)
    scenario.play("e2e4 d7d5 b1c3")
    bot = start_bot(scenario, seed)
    scenario.play("d5e4")
    bot.observe(scenario.frame("w"))
    assert take_turn(scenario, bot) == ["c3e4"]


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("before_restart", ["e2d3", "g1", "e4 a1"])
def test_after_a_restart_it_finishes_the_turn_with_any_touched_piece(seed, before_restart):
    scenario = Scenario(white=BOT)
    for text in before_restart.split():
        scenario.commit(text)
    touched = scenario.game.touched or ""
    take_turn(scenario, start_bot(scenario, seed))
    assert scenario.game.moves[0].startswith(touched)


@pytest.mark.parametrize("seed", SEEDS)
def test_after_a_restart_in_check_it_blocks_with_the_touched_piece(seed):
    scenario = Scenario("4r2k/8/8/8/8/8/Q7/4K3 w - - 0 1", white=BOT)
    scenario.commit("a2b1")
    assert take_turn(scenario, start_bot(scenario, seed))[-1] in ("a2e2", "a2e6")


def test_it_resigns_after_25_tries_counting_those_before_a_restart():
    scenario = Scenario(white=BOT)
    for _ in range(MAX_TRIES - 1):
        scenario.commit("e4")
    bot = start_bot(scenario, 0)
    assert bot.choose(scenario.frame("w")) is not None
    scenario.commit("e4")
    bot.observe(scenario.frame("w"))
    assert bot.choose(scenario.frame("w")) is None


@pytest.mark.parametrize("seed", SEEDS)
def test_it_ignores_the_tally(seed):
    frame = Scenario(white=BOT).frame("w")
    choices = []
    for tally in (Tally({}, {}), Tally({"q": 1, "p": 8}, {"r": 2})):
        bot = Casual(random.Random(seed))
        bot.observe(replace(frame, captures=tally))
        choices.append(bot.choose(replace(frame, captures=tally)))
    assert choices[0] == choices[1]


def test_in_a_vanilla_game_it_sees_a_mate():
    scenario = Scenario("7k/6pp/8/8/8/8/8/KR6 w - - 0 1", mode="vanilla", white=BOT)
    assert start_bot(scenario, 0).choose(scenario.frame("w")) == chess.Move.from_uci("b1b8")
