import asyncio

import chess

from halfboard.bus import commands
from halfboard.game.commands import Commit, Create
from halfboard.game.events import Seat
from halfboard.game.ids import PARTITIONS, new_id, partition_of
from halfboard_game import heartbeats, membership, service
from testkit.client import eventually

SEATS = {"w": Seat("white", "White"), "b": Seat("black", "Black")}


def one_game_a_partition():
    games = {}
    while len(games) < PARTITIONS:
        game_id = new_id()
        games[partition_of(game_id)] = game_id
    return list(games.values())


async def test_a_worker_that_is_stopped_hands_its_games_on(bus, nats_settings, monkeypatch):
    # With a lease that never runs out, only a hand-over can move a partition.
    monkeypatch.setattr(membership, "LEASE_MS", 10**9)
    games, holdings = one_game_a_partition(), {}

    async def send_to_all(command, name):
        return await asyncio.gather(*(commands.send(bus, game, command, name) for game in games))

    async def are_shared():
        return len(holdings) == 2 and all(holdings.values())

    await heartbeats.subscribe(
        bus, lambda heartbeat: holdings.update({heartbeat.worker: heartbeat.held})
    )
    async with service.running(nats_settings):
        async with service.running(nats_settings):
            await eventually(are_shared)
            await send_to_all(Create("blind", chess.STARTING_FEN, None, SEATS), "create")
        assert await send_to_all(Commit.of("w", "e2e4"), "move") == [2] * PARTITIONS
