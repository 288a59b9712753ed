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
        played = await WorkQueue.open(bus, "analyse_played")
        imported = await WorkQueue.open(bus, "analyse_imported")

        async def file_game(game_id: str) -> None:
            entries = await log.entries(game_id)
            game = replay(entries)
            if game is None:
                raise NoSuchGame
            players = {seat.player: color for color, seat in game.seats.items()}
            await archive.games.add(record_of(game), details_of(entries), players)
            await played.put(game_id)

        async def add_imports(imports: contracts.Imports) -> None:
            await archive.games.add_imports(imports)
            for game in imports.games:
                await imported.put(game.record.id)

        ended = await WorkQueue.open(bus, "ended")
        await ended.work(tasks, file_game, at_once=GAMES_AT_ONCE)
        await contracts.ADD_IMPORTS.serve(bus, tasks, add_imports)
        await contracts.DELETE_IMPORT.serve(bus, tasks, archive.games.delete_import)
        await contracts.GET_RECORD.serve(bus, tasks, archive.games.record)
        await contracts.GET_FILED.serve(bus, tasks, archive.games.filed)
        await contracts.LIST_GAMES.serve(bus, tasks, archive.lists.page)
        await contracts.GET_NOTES.serve(bus, tasks, archive.notebooks.read)
        await contracts.PUT_NOTES.serve(bus, tasks, archive.notebooks.write)
        await contracts.GET_ANALYSIS.serve(bus, tasks, archive.analyses.artifact)
        await contracts.PUT_ANALYSIS.serve(bus, tasks, archive.analyses.add)
        await contracts.LIST_PUZZLES.serve(bus, tasks, archive.analyses.puzzles_of)
        yield
