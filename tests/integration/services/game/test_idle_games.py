"""Games that nobody attends leave memory, and lose nothing by it."""

import chess
import pytest
from msgspec.structs import replace

from halfboard.bus import commands
from halfboard.game.commands import Commit, Create, Join
from halfboard.game.decide import deadlines
from halfboard.game.events import Seat, TimeControl
from halfboard.game.evolve import replay
from halfboard.game.ids import new_id, partition_of
from halfboard.runtime.time import now_ms
from halfboard.stores import live
from halfboard_game import heartbeats, service, supervisor
from halfboard_game.heartbeats import Heartbeat
from halfboard_game.outages import Outage, add_outage
from testkit.client import eventually
from testkit.logs import entries_of, store_entries
from testkit.scenario import DAY, HOUR, MINUTE, Scenario

INVITATION = Create("blind", chess.STARTING_FEN, TimeControl(60_000, 0), {"w": Seat("a")})


@pytest.fixture(autouse=True)
def idle_soon(monkeypatch):
    monkeypatch.setattr(supervisor, "LINGER_MS", 100)


async def idle_until(bus, game_id):
    return (await live.idle_until(bus, {partition_of(game_id)})).get(game_id)


async def test_an_idle_games_deadline_outlasts_a_restart(bus, nats_settings, monkeypatch):
    monkeypatch.setattr(deadlines, "INVITATION_MS", 4000)
    game_id = new_id()
    async with service.running(nats_settings):
        await commands.send(bus, game_id, INVITATION, "create")
        deadline = await eventually(lambda: idle_until(bus, game_id))
    assert deadline == replay(await entries_of(bus, game_id)).created_at + 4000

    async def is_aborted():
        return replay(await entries_of(bus, game_id)).status == "aborted"

    async with service.running(nats_settings):
        await eventually(is_aborted)


async def test_an_idle_game_comes_back_for_a_command(bus, nats_settings):
    game_id = new_id()
    async with service.running(nats_settings):
        await commands.send(bus, game_id, INVITATION, "create")
        await eventually(lambda: idle_until(bus, game_id))
        assert await commands.send(bus, game_id, INVITATION, "create") == 1
        await commands.send(bus, game_id, Join(Seat("b")))
        assert await idle_until(bus, game_id) == 0
        assert await commands.send(bus, game_id, Commit.of("w", "e2e4"), "move") == 3


async def test_a_game_gets_back_every_outage_that_it_slept_through(bus, nats_settings):
    scenario = Scenario(clock=(600, 0))
    began = scenario.now = now_ms() - 3 * HOUR
    scenario.play("e2e4 e7e5")
    game_id = new_id()
    await store_entries(bus, (replace(entry, game=game_id) for entry in scenario.log))
    partition = partition_of(game_id)
    await add_outage(bus, partition, Outage(began + MINUTE, began + HOUR))
    await add_outage(bus, partition, Outage(began + HOUR + MINUTE, began + 2 * HOUR))
    await heartbeats.send(bus, Heartbeat(began + 2 * HOUR + MINUTE, is_last=True))

    async with service.running(nats_settings):
        await commands.send(bus, game_id, Commit.of("w", "g1f3"), "move")
    left = replay(await entries_of(bus, game_id)).clock.banked["w"]
    assert 6 * MINUTE < left <= 7 * MINUTE


async def test_a_correspondence_game_left_for_a_week_is_lost_on_time_unattended(bus, nats_settings):
    scenario = Scenario(per_move=7 * DAY // 1000, now=now_ms() - 7 * DAY + 5000)
    scenario.play("e2e4 e7e5")
    game_id = new_id()
    await store_entries(bus, (replace(entry, game=game_id) for entry in scenario.log))
    await live.add(bus, game_id, "white-player")
    await heartbeats.send(bus, Heartbeat(now_ms(), is_last=True))

    async def settled():
        game = replay(await entries_of(bus, game_id))
        return game.is_over or await idle_until(bus, game_id)

    async def ended():
        game = replay(await entries_of(bus, game_id))
        return game.is_over and game

    async with service.running(nats_settings):
        await eventually(settled)
    async with service.running(nats_settings):
        game = await eventually(ended)
    # A slow restart counts as an outage, which moves the deadline.
    deadline = deadlines.next_deadline(replay((await entries_of(bus, game_id))[:-1]))
    assert (game.result, game.reason) == ("0-1", "timeout")
    assert scenario.now + 7 * DAY <= deadline <= game.ended_at < deadline + 5000
