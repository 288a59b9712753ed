"""Wiring the archive to NATS."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from halfboard.bus import contracts
from halfboard.bus.connection import connect
from halfboard.bus.log import GameLog
from halfboard.bus.queue import WorkQueue
from halfboard.game.evolve import replay
from halfboard.records.details import details_of
from halfboard.records.record import record_of
from halfboard.refusal import NoSuchGame
from halfboard.runtime.settings import Settings
from halfboard.runtime.tasks import Tasks
from halfboard_archive.store import open_archive

GAMES_AT_ONCE = 4


@asynccontextmanager
async def running(settings: Settings) -> AsyncIterator[None]:
    async with (
        open_archive(settings.database) as archive,
        connect(settings.nats_url.get_secret_value(), "archive") as bus,
        Tasks() as tasks,
    ):
        log = await GameLog.open(bus)

        async def file_game(game_id: str) -> None:
            entries = await log.entries(game_id)
            game = replay(entries)
            if game is None:
                raise NoSuchGame
            players = {seat.player: color for color, seat in game.seats.items()}
            await archive.add(record_of(game), details_of(entries), players)

        ended = await WorkQueue.open(bus, "ended")
        await ended.work(tasks, file_game, at_once=GAMES_AT_ONCE)
        await contracts.GET_RECORD.serve(bus, tasks, archive.record)
        await contracts.LIST_GAMES.serve(bus, tasks, archive.page)
        yield
