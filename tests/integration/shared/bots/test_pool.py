import asyncio
import random

import chess
import pytest

from halfboard.bots.from_frame import tries
from halfboard.bots.loader import find_bot
from halfboard.bots.running.player import BotFailed
from halfboard.bots.running.pool import BotPool
from halfboard.bots.running.stockfish import LEVELS
from halfboard.protocol.house_bots import HOUSE_BOTS
from testkit.bots import InlinePlayer, arena_game_between, has_imported
from testkit.scenario import Scenario


async def first_try(bot_pool, bot, frame, seed=0, patience=None):
    player = bot_pool.player(bot, seed, patience)
    player.observe(frame)
    return await player.choose(frame)


async def test_every_house_bot_plays_each_of_its_modes():
    async with BotPool(1) as bot_pool:
        for bot in HOUSE_BOTS.values():
            for mode in bot.modes:
                frame = Scenario(mode=mode, clock=(5, 0)).frame("w")
                assert await first_try(bot_pool, bot.id, frame) in tries(frame)


async def test_every_level_of_stockfish_takes_a_mate():
    frame = Scenario("7k/6pp/8/8/8/8/8/KR6 w - - 0 1", mode="vanilla").frame("w")
    async with BotPool(1) as bot_pool:
        for level in LEVELS:
            assert await first_try(bot_pool, level, frame) == chess.Move.from_uci("b1b8")


async def test_the_novice_varies_with_its_seed_and_with_nothing_else():
    frame = Scenario(mode="vanilla").frame("w")
    async with BotPool(1) as bot_pool:
        moves = [await first_try(bot_pool, "novice", frame, seed % 5) for seed in range(10)]
    assert moves[:5] == moves[5:]
    assert len(set(moves)) > 1


async def test_a_bot_that_throws_hangs_or_dies_costs_the_game_beside_it_nothing():
    def game_of(recon):
        return arena_game_between(recon, InlinePlayer(find_bot("random")(random.Random(2)))).play()

    async def fail_in_turn(bot_pool):
        for name in ("RaisingBot", "ExitingBot", "HangingBot"):
            with pytest.raises(BotFailed):
                await first_try(bot_pool, f"testkit.bots:{name}", Scenario().frame("w"), 0, 3)

    undisturbed = await game_of(InlinePlayer(find_bot("recon")(random.Random(1))))
    async with BotPool(1) as bot_pool:
        game, _ = await asyncio.gather(game_of(bot_pool.player("recon", 1)), fail_in_turn(bot_pool))
    assert game.moves == undisturbed.moves


async def test_while_the_mind_compiles_a_stand_in_plays_and_the_mind_then_takes_over():
    scenario = Scenario("7k/5K2/8/8/8/8/P7/1Q6 w - - 0 1")
    async with BotPool(1) as bot_pool:
        bot_pool.is_compiling = True
        player = bot_pool.player("general", 0)
        player.observe(frame := scenario.frame("w"))
        assert await player.choose(frame) in tries(frame)
        async with bot_pool.process() as process:
            assert not await process.call(has_imported, "numba")
        bot_pool.is_compiling = False
        scenario.commit((await player.choose(frame)).uci())
    assert scenario.outcome == ("1-0", "checkmate")
