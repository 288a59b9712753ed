"""Wiring the game service to NATS."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

import prometheus_client

from halfboard.bus import contracts
from halfboard.bus.connection import connect
from halfboard.bus.neighbours import Neighbours
from halfboard.refusal import Unavailable
from halfboard.runtime.overload import OverloadDetector
from halfboard.runtime.readiness import readiness
from halfboard.runtime.settings import Settings
from halfboard.runtime.tasks import Tasks
from halfboard_game import heartbeats
from halfboard_game.dependencies import Dependencies
from halfboard_game.membership import TICK_SECONDS, Membership
from halfboard_game.worker import Worker

SWEEP_SECONDS = 0.1
REBALANCE_SECONDS = 0.1
UNTRACKED_SECONDS = 5

_live_games = prometheus_client.Gauge("halfboard_live_games", "Unfinished games in memory")
_partitions = prometheus_client.Gauge("halfboard_partitions", "Partitions that this worker holds")


@asynccontextmanager
async def running(settings: Settings, neighbours: Neighbours | None = None) -> AsyncIterator[None]:
    async with connect(settings, "game", neighbours) as bus, Tasks() as tasks:
        dependencies = Dependencies(
            bus=bus,
            away_after=round(settings.away_after * 1000),
            abandon_after=round(settings.abandon_after * 1000),
        )
        membership = Membership(bus)
        worker = Worker(
            membership,
            dependencies,
            tasks,
            OverloadDetector.start(tasks, settings),
            settings.max_live_games,
        )

        async def is_playable(_: None) -> bool:
            return membership.covers_all_games

        async def is_steady() -> bool:
            return membership.is_steady

        _live_games.set_function(worker.count_live)
        _partitions.set_function(lambda: len(membership.held))
        readiness.watch("game", is_steady)
        bus.on_disconnect.append(membership.on_disconnect)
        await heartbeats.subscribe(bus, membership.on_heartbeat)
        await heartbeats.WAITING.subscribe(bus, membership.on_waiting)
        await contracts.PRESENCE.subscribe(bus, worker.note_presence)
        await contracts.IS_PLAYABLE.serve(bus, tasks, is_playable)

        try:
            async with Tasks() as periodic:
                periodic.every(TICK_SECONDS, membership.tick, at_once=True)
                periodic.every(REBALANCE_SECONDS, worker.rebalance)
                periodic.every(SWEEP_SECONDS, worker.run_due)
                if not neighbours:  # beside whom there is no other worker
                    periodic.every(UNTRACKED_SECONDS, worker.look_for_untracked_games)
                yield
        finally:  # a signal arrives here as a cancellation
            with suppress(Unavailable):
                await worker.drain()
                await membership.send_heartbeat(is_last=True)
