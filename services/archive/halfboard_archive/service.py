"""Wiring the archive to NATS."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial

import prometheus_client
import structlog

from halfboard.bus import contracts, lease
from halfboard.bus.connection import connect
from halfboard.eventstore.follower import follow
from halfboard.eventstore.log import REMOVING
from halfboard.protocol.review import Notes
from halfboard.refusal import Unavailable
from halfboard.runtime.settings import Settings
from halfboard.runtime.tasks import Tasks
from halfboard.storage.database import Database, open_database
from halfboard.stores.annulments import ANNULMENTS
from halfboard.stores.feature import Backend, start_followers
from halfboard.stores.queues import ARCHIVE_RESULTS
from halfboard_archive.analysis_jobs import AnalysisJobs
from halfboard_archive.analysis_queue import AnalysisQueue
from halfboard_archive.feature import FEATURE
from halfboard_archive.import_quota import ImportQuota
from halfboard_archive.ingest import Ingest
from halfboard_archive.installation_id import LOST_DATABASE, InstallationId
from halfboard_archive.retention import Retention
from halfboard_archive.store import SCHEMA, Archive

GAMES_AT_ONCE = 64
CHECK_SECONDS = 10

_database_up = prometheus_client.Gauge("halfboard_database_up", "1 while the archive reaches it")

log = structlog.get_logger()


@asynccontextmanager
async def running(settings: Settings) -> AsyncIterator[None]:
    async with (
        open_database(settings.database) as database,
        connect(settings, "archive") as bus,
        Tasks() as tasks,
    ):
        await database.require_current(SCHEMA)
        installation = InstallationId(bus, database)
        if await installation.is_database_lost():
            log.warning(LOST_DATABASE)
        backend = Backend(bus, database, partial(contracts.GET_NAMES.call, bus), tasks)
        archive = Archive(database)
        analyses = AnalysisQueue(bus, AnalysisJobs(database))
        quota = ImportQuota(database, settings.import_quota_mb)
        ingest = Ingest(archive, bus, backend.names)

        async def add_result(game_id: str, payload: bytes) -> None:
            if await ingest.add_result(game_id, payload):
                await analyses.add_played(game_id)

        async def put_notes(new: contracts.NewNotes) -> Notes:
            saved = await archive.notes.write(new)
            await archive.erasures.repeat_for([new.player])
            return saved

        async def add_solo(solo: contracts.Solo) -> None:
            game_id, artifact = solo.game.record.id, solo.game.artifact
            await archive.games.add_solo(solo)
            await archive.erasures.repeat_for([solo.player])
            if artifact:
                await archive.analyses.add(contracts.Analysed(game_id, artifact, []))
            await analyses.add_imported([game_id])

        async def add_imports(imports: contracts.Imports) -> contracts.AddedImports:
            added = await archive.games.add_imports(imports, quota)
            await archive.erasures.repeat_for([imports.player])
            ids = [game.record.id for game in imports.games]
            await analyses.add_imported([each for each in ids if each not in added.twins])
            return added

        if settings.log_retention_days:
            retention = Retention(bus, ingest, archive.final_states, settings.log_retention_days)

            async def trim() -> None:
                # After a database is lost, the log is all that has the games since its backup.
                if not await installation.is_database_lost():
                    async with lease.holding(bus, REMOVING):
                        await retention.trim()

            tasks.every(retention.pause_seconds, trim, at_once=True)
        tasks.every(CHECK_SECONDS, partial(_check, database), at_once=True)
        await ARCHIVE_RESULTS.work(bus, tasks, add_result, at_once=GAMES_AT_ONCE)
        await start_followers(backend, [FEATURE])
        await follow(bus, tasks, ANNULMENTS, "archive", lambda _, it: archive.corrections.apply(it))
        await analyses.serve(tasks)
        await contracts.CHECK_QUOTA.serve(bus, tasks, quota.check)
        await contracts.ADD_SOLO.serve(bus, tasks, add_solo)
        await contracts.LIST_OWNED_IDS.serve(bus, tasks, archive.lists.owned_ids)
        await contracts.GET_RATING.serve(bus, tasks, archive.ratings.current)
        await contracts.GET_RATINGS.serve(bus, tasks, archive.ratings.summaries)
        await contracts.LIST_BEST_RATED.serve(bus, tasks, archive.standings.best)
        await contracts.GET_SCORE.serve(bus, tasks, archive.standings.score)
        await contracts.ANNUL_GAME.serve(bus, tasks, partial(archive.corrections.annul, bus))
        await contracts.ADD_IMPORTS.serve(bus, tasks, add_imports)
        await contracts.GET_SIDE.serve(bus, tasks, archive.games.side)
        await contracts.DELETE_IMPORT.serve(bus, tasks, archive.games.delete_import)
        await contracts.GET_RECORD.serve(bus, tasks, archive.games.record)
        await contracts.GET_ARCHIVED.serve(bus, tasks, archive.games.archived_game)
        await contracts.GET_FINAL_STATE.serve(bus, tasks, archive.final_states.read)
        await contracts.LIST_GAMES.serve(bus, tasks, archive.lists.page)
        await contracts.GET_NOTES.serve(bus, tasks, archive.notes.read)
        await contracts.PUT_NOTES.serve(bus, tasks, put_notes)
        await contracts.GET_ANALYSIS.serve(bus, tasks, archive.analyses.artifact)
        await contracts.PUT_ANALYSIS.serve(bus, tasks, archive.analyses.add)
        await contracts.GET_FAIR.serve(bus, tasks, archive.analyses.fair)
        await contracts.PUT_FAIR.serve(bus, tasks, archive.analyses.add_fair)
        await contracts.LIST_PUZZLES.serve(bus, tasks, archive.analyses.puzzles_of)
        await contracts.GET_PROGRESS.serve(bus, tasks, archive.progress.of)
        yield


async def _check(database: Database) -> None:
    try:
        _database_up.set(await database.is_reachable())
    except Unavailable:
        _database_up.set(0)
