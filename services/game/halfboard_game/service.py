"""Wiring the game service to NATS."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import prometheus_client

from halfboard.bus import contracts
from halfboard.bus.connection import connect
from halfboard.bus.live import LiveGames
from halfboard.bus.log import GameLog
from halfboard.bus.pulse import Pulse
from halfboard.bus.queue import WorkQueue
from halfboard.runtime.settings import Settings
from halfboard.runtime.tasks import Tasks
from halfboard_game.hall import Hall
from halfboard_game.steward import House
from halfboard_game.uptime import BEAT_SECONDS, Uptime

SWEEP_SECONDS = 0.1

_live_games = prometheus_client.Gauge("halfboard_live_games", "Games waiting or being played")


@asynccontextmanager
async def running(settings: Settings) -> AsyncIterator[None]:
    async with connect(settings.nats_url.get_secret_value(), "game") as bus, Tasks() as tasks:
        house = House(
            live=await LiveGames.open(bus),
            ended=await WorkQueue.open(bus, "ended"),
            bot_seats=await WorkQueue.open(bus, "bot_seats"),
            away_after=round(settings.away_after * 1000),
            abandon_after=round(settings.abandon_after * 1000),
        )
        hall = Hall(await GameLog.open(bus), house, tasks)
        uptime = Uptime(await Pulse.open(bus), hall.repair_outage)
        await hall.recover()
        await uptime.beat()

        async def execute(order: contracts.Order) -> int:
            await uptime.steady()
            return await hall.execute(order)

        async def count_live(_: None) -> int:
            await uptime.steady()
            return hall.count_live()

        async def sweep() -> None:
            if uptime.is_steady:
                hall.tend_due()

        _live_games.set_function(hall.count_live)
        tasks.every(BEAT_SECONDS, uptime.beat)
        tasks.every(SWEEP_SECONDS, sweep)
        await contracts.PRESENCE.listen(bus, hall.note_presence)
        await contracts.EXECUTE.serve(bus, tasks, execute)
        await contracts.COUNT_LIVE.serve(bus, tasks, count_live)
        yield
