"""Wiring the archive to NATS."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from halfboard.bus import contracts
from halfboard.bus.connection import connect
from halfboard.bus.log import GameLog
from halfboard.bus.queue import WorkQueue
from halfboard.records.finished_game import FinishedGame
from halfboard.runtime.batches import Batches
from halfboard.runtime.settings import Settings
from halfboard.runtime.tasks import Tasks
from halfboard.storage.database import open_database
from halfboard_archive.ingest import finished_game
from halfboard_archive.store import SCHEMA, Archive

GAMES_AT_ONCE = 64


@asynccontextmanager
async def running(settings: Settings) -> AsyncIterator[None]:
    async with (
        open_database(settings.database, SCHEMA) as database,
        connect(settings, "archive") as bus,
        Tasks() as tasks,
    ):
        archive = Archive(database, bus)
        log = await GameLog.open(bus)
        played = await WorkQueue.open(bus, "analyse_played")
        imported = await WorkQueue.open(bus, "analyse_imported")

        async def ingest_batch(games: list[FinishedGame]) -> None:
            await archive.games.add_many_finished(games)
            await archive.erasures.repeat_for([p for game in games for p in game.people.values()])

        batches = Batches(ingest_batch)

        async def ingest(game_id: str, payload: bytes) -> None:
            game = await finished_game(game_id, log, payload)
            await batches.do(game)
            if game.record:
                await played.put(game_id)

        async def add_solo(solo: contracts.Solo) -> None:
            game_id, artifact = solo.game.record.id, solo.game.artifact
            await archive.games.add_solo(solo)
            if artifact:
                await archive.analyses.add(contracts.Analysed(game_id, artifact, []))
            else:
                await imported.put(game_id)

        async def add_imports(imports: contracts.Imports) -> list[str]:
            added = await archive.games.add_imports(imports)
            for game in imports.games:
                await imported.put(game.record.id)
            return added

        ended = await WorkQueue.open(bus, "ended")
        await ended.work_with_payload(tasks, ingest, at_once=GAMES_AT_ONCE)
        erasures = await WorkQueue.open(bus, "erasures")
        await erasures.work(tasks, archive.erasures.erase, at_once=1)
        await contracts.ADD_SOLO.serve(bus, tasks, add_solo)
        await contracts.LIST_OWNED_IDS.serve(bus, tasks, archive.lists.owned_ids)
        await contracts.GET_RATING.serve(bus, tasks, archive.ratings.current)
        await contracts.GET_RATINGS.serve(bus, tasks, archive.ratings.summaries)
        await contracts.ADD_IMPORTS.serve(bus, tasks, add_imports)
        await contracts.DELETE_IMPORT.serve(bus, tasks, archive.games.delete_import)
        await contracts.GET_RECORD.serve(bus, tasks, archive.games.record)
        await contracts.GET_ARCHIVED.serve(bus, tasks, archive.games.archived_game)
        await contracts.LIST_GAMES.serve(bus, tasks, archive.lists.page)
        await contracts.GET_NOTES.serve(bus, tasks, archive.notes.read)
        await contracts.PUT_NOTES.serve(bus, tasks, archive.notes.write)
        await contracts.GET_ANALYSIS.serve(bus, tasks, archive.analyses.artifact)
        await contracts.PUT_ANALYSIS.serve(bus, tasks, archive.analyses.add)
        await contracts.GET_FAIR.serve(bus, tasks, archive.analyses.fair)
        await contracts.PUT_FAIR.serve(bus, tasks, archive.analyses.add_fair)
        await contracts.LIST_PUZZLES.serve(bus, tasks, archive.analyses.puzzles_of)
        yield
