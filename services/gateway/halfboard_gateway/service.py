"""Wiring the gateway to NATS, its database and its port."""

import socket
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import prometheus_client

from halfboard.bus import contracts
from halfboard.bus.connection import connect
from halfboard.bus.live import LiveGames
from halfboard.bus.log import GameLog
from halfboard.runtime.settings import Settings
from halfboard.runtime.tasks import Tasks
from halfboard.runtime.webserver import listen, serving
from halfboard_gateway.app import create_app
from halfboard_gateway.context import Context
from halfboard_gateway.identity.players import open_players
from halfboard_gateway.limits import Limits
from halfboard_gateway.review.desk import ReviewDesk
from halfboard_gateway.sockets.rooms import Rooms

HEAD_CHECK_SECONDS = 5

_open_sockets = prometheus_client.Gauge("halfboard_sockets", "Sockets that have joined a game")


@asynccontextmanager
async def running(settings: Settings, listener: socket.socket | None = None) -> AsyncIterator[None]:
    listener = listener or listen(settings.host, settings.port)
    async with (
        open_players(settings.database) as players,
        connect(settings.nats_url.get_secret_value(), "gateway") as bus,
        Tasks() as tasks,
    ):
        rooms = Rooms(bus, await GameLog.open(bus))
        limits = Limits(enforced=settings.rate_limits)
        review = await ReviewDesk.open(bus, rooms)
        context = Context(bus, await LiveGames.open(bus), rooms, players, limits, review)

        _open_sockets.set_function(rooms.count_sockets)
        tasks.every(settings.away_after / 3, rooms.report_all_present)
        tasks.every(HEAD_CHECK_SECONDS, rooms.check_quiet_rooms)
        tasks.every(60, limits.forget_idle)
        await contracts.HOUSE_TOKEN.serve(bus, tasks, lambda _: players.house_token())
        async with serving(create_app(context), listener):
            yield
