import asyncio
import random

import chess
import pytest

from halfboard.bots.catalogue import find_bot
from halfboard.bots.running.house import House
from halfboard.bots.running.player import BotFailed
from halfboard.bots.running.stockfish import LEVELS
from halfboard.bots.sight import tries
from halfboard.protocol.house_bots import HOUSE_BOTS
from testkit.bots import Inline, referee_for
from testkit.scenario import Scenario


async def first_try(house, bot, frame, seed=0, patience=None):
    player = house.player(bot, seed, patience)
    player.observe(frame)
    return await player.choose(frame)


async def test_every_house_bot_plays_each_of_its_modes():
    async with House(1) as house:
        for bot in HOUSE_BOTS.values():
            for mode in bot.modes:
                frame = Scenario(mode=mode, clock=(5, 0)).frame("w")
                assert await first_try(house, bot.id, frame) in tries(frame)


async def test_every_level_of_stockfish_takes_a_mate():
    frame = Scenario("7k/6pp/8/8/8/8/8/KR6 w - - 0 1", mode="vanilla").frame("w")
    async with House(1) as house:
        for level in LEVELS:
            assert await first_try(house, level, frame) == chess.Move.from_uci("b1b8")


async def test_the_novice_varies_with_its_seed_and_with_nothing_else():
    frame = Scenario(mode="vanilla").frame("w")
    async with House(1) as house:
        moves = [await first_try(house, "novice", frame, seed % 5) for seed in range(10)]
    assert moves[:5] == moves[5:]
    assert len(set(moves)) > 1


async def test_a_bot_that_throws_hangs_or_dies_costs_the_game_beside_it_nothing():
    def game_of(recon):
        return referee_for(recon, Inline(find_bot("random")(random.Random(2)))).play()

    async def fail_in_turn(house):
        for name in ("Thrower", "Quitter", "Sleeper"):
            with pytest.raises(BotFailed):
                await first_try(house, f"testkit.bots:{name}", Scenario().frame("w"), 0, 3)

    undisturbed = await game_of(Inline(find_bot("recon")(random.Random(1))))
    async with House(1) as house:
        game, _ = await asyncio.gather(game_of(house.player("recon", 1)), fail_in_turn(house))
    assert game.moves == undisturbed.moves
