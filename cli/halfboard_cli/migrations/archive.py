"""Giving the archive what the first release kept only in NATS: games' last states, and its jobs."""

from contextlib import suppress

import sqlalchemy as sa

from halfboard.bus.contracts import JobKey, Urgency
from halfboard.game.ids import new_id
from halfboard.records.final_state import FinalState
from halfboard.refusal import NoSuchGame
from halfboard.stores.feature import Backend
from halfboard.stores.games import GAMES
from halfboard_archive.analysis_jobs import AnalysisJobs
from halfboard_archive.ingest import Ingest
from halfboard_archive.installation_id import InstallationId
from halfboard_archive.store import Archive
from halfboard_archive.tables import game_states, games
from halfboard_cli.migrations.old_queues import drain
from halfboard_gateway.core.identity.tables import players


async def run(backend: Backend) -> None:
    bus, database = backend.bus, backend.database
    archive, jobs = Archive(database), AnalysisJobs(database)
    has_state = sa.exists().where(game_states.c.game_id == games.c.id)
    lacking = sa.select(games.c.id).where(games.c.source == "network", ~has_state)
    async with database.transaction(timeout_seconds=None) as connection:
        stateless = list(await connection.scalars(lacking))
        has_players = await connection.scalar(sa.select(players.c.id).limit(1))

    if not has_players and not await GAMES.is_empty(bus):
        # That log has no id, but whoever played its games would be in its own database.
        await InstallationId(bus, database).name_log(new_id())
    ingest = Ingest(archive, bus, backend.names)
    for game in stateless:
        with suppress(NoSuchGame):
            await archive.final_states.write(FinalState.of(await ingest.replayed(game)))
    for stream, urgency in (("PLAYED", Urgency.PLAYED), ("IMPORTED", Urgency.IMPORTED)):
        async for game, _ in drain(bus, f"ANALYSE_{stream}"):
            await jobs.add([game], urgency)
    for stream in ("VIEWED", "FAIRLY"):
        async for game, _ in drain(bus, f"ANALYSE_{stream}"):
            await jobs.add_opened(JobKey(game, is_fair=stream == "FAIRLY"))
