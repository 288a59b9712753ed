import asyncio

import pytest

from halfboard.arena.game import ArenaGame
from halfboard.bots.running.dedicated import DedicatedPlayer
from halfboard.bots.running.pool import BotPool
from halfboard.client import BotFailed, Client
from halfboard.game.events import Seat
from testkit.asker import Asker, Pest

PAWN_TAKES = "4k3/8/8/3p4/4P3/8/8/4K3 w - - 0 1"


async def test_a_pooled_bot_asks_and_captures_and_one_that_asks_twice_loses():
    async with BotPool(2) as pool, pool.process() as process:
        players = {
            "w": pool.player("testkit.asker:Asker"),
            "b": DedicatedPlayer(process, "testkit.asker:Pest", None),
        }
        arena = ArenaGame(players, {it: Seat(it, it) for it in "wb"}, PAWN_TAKES, "berkeley")
        game = await arena.play()
    calls = [call.text for call in game.calls]
    assert calls == ["has_any", "white_moved_captured", "no_any", "black_resigned"]
    assert "can_ask_any is false" in arena.failure


async def test_bots_ask_on_a_server(server):
    async with Client(server.url) as white, Client(server.url) as black:
        game = await white.create(rules="berkeley", color="w", start_fen=PAWN_TAKES)
        await black.join(game)
        playing = asyncio.create_task(white.play(game, Asker))
        with pytest.raises(BotFailed, match="can_ask_any is false"):
            await black.play(game, Pest)
        assert (await playing).truth.moves == ("e4d5",)
        async with white.sit(game) as seat:
            calls = [call.text for call in seat.frame.announcements]
    assert calls == ["has_any", "white_moved_captured", "no_any", "black_resigned"]
