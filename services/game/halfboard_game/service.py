"""Wiring the game service to NATS."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from functools import partial

import prometheus_client

from halfboard.bus import contracts
from halfboard.bus.connection import connect
from halfboard.bus.live import LiveGames
from halfboard.bus.log import GameLog
from halfboard.bus.pulse import Pulse
from halfboard.bus.queue import WorkQueue
from halfboard.refusal import Unavailable
from halfboard.runtime.readiness import readiness
from halfboard.runtime.settings import Settings
from halfboard.runtime.strain import Strain
from halfboard.runtime.tasks import Tasks
from halfboard_game.crew import BEAT_SECONDS, Crew
from halfboard_game.erasure import erase_name
from halfboard_game.steward import House
from halfboard_game.worker import Worker

SWEEP_SECONDS = 0.1
REBALANCE_SECONDS = 0.25
STRAYS_SECONDS = 60

_live_games = prometheus_client.Gauge("halfboard_live_games", "Games waiting or being played")
_partitions = prometheus_client.Gauge("halfboard_partitions", "Partitions that this worker holds")


@asynccontextmanager
async def running(settings: Settings) -> AsyncIterator[None]:
    async with connect(settings, "game") as bus, Tasks() as tasks:
        house = House(
            bus=bus,
            log=await GameLog.open(bus),
            live=await LiveGames.open(bus),
            ended=await WorkQueue.open(bus, "ended"),
            bot_seats=await WorkQueue.open(bus, "bot_seats"),
            away_after=round(settings.away_after * 1000),
            abandon_after=round(settings.abandon_after * 1000),
        )
        pulse = await Pulse.open(bus)
        crew = Crew(pulse)
        worker = Worker(
            crew, house, tasks, Strain.watched(tasks, settings), settings.max_live_games
        )

        async def is_playable(_: None) -> bool:
            return crew.covers_all_games

        async def is_steady() -> bool:
            return crew.is_steady

        _live_games.set_function(worker.count_live)
        _partitions.set_function(lambda: len(crew.held))
        readiness.watch("game", is_steady)
        await pulse.listen(crew.hear)
        await contracts.PRESENCE.listen(bus, worker.note_presence)
        await contracts.IS_PLAYABLE.serve(bus, tasks, is_playable)
        await contracts.ERASE_NAME.serve(bus, tasks, partial(erase_name, house.log))

        async with Tasks() as duties:
            duties.every(BEAT_SECONDS, crew.beat, at_once=True)
            duties.every(REBALANCE_SECONDS, worker.rebalance)
            duties.every(SWEEP_SECONDS, worker.tend_due)
            duties.every(STRAYS_SECONDS, worker.adopt_strays)
            yield
        await worker.drain()
        with suppress(Unavailable):
            await crew.beat(is_last=True)
