"""What must hold of the stored data before a service starts on it."""

import asyncio
from contextlib import suppress

import sqlalchemy as sa
import structlog

from halfboard.bus.connection import Bus, connect
from halfboard.bus.log import GameLog
from halfboard.bus.restore_mark import require_no_restore
from halfboard.game.ids import new_id
from halfboard.refusal import Unavailable
from halfboard.runtime.settings import Settings
from halfboard.storage.database import Database, open_database

LOST_DATABASE = (
    "The database is missing, or is not the event log's own. Check HALFBOARD_DATABASE_URL, or "
    "run `halfboard restore FILE`; with no backup, `halfboard rebuild-archive --accept-loss`."
)

log = structlog.get_logger()


async def check_before_start(name: str, settings: Settings) -> None:
    """Raises `OperatorError` if a restore has not finished."""
    async with connect(settings, name) as bus:
        while True:
            with suppress(Unavailable):
                await require_no_restore(bus)
                if name == "archive":
                    await _pair_database(bus, settings)
                return
            await asyncio.sleep(1)


async def is_database_lost(bus: Bus, database: Database) -> bool:
    from halfboard_archive.log_pairing import LogPairing

    pairing = LogPairing(bus, database)
    if await pairing.id_of_log():
        return not await pairing.is_paired()
    # A log from before there were ids: whoever played its games must be in the database.
    return not await (await GameLog.open(bus)).is_empty() and not await _has_players(database)


async def _pair_database(bus: Bus, settings: Settings) -> None:
    # Imported here, so that the other services do not load the archive's code.
    from halfboard_archive.log_pairing import LogPairing
    from halfboard_archive.store import SCHEMA

    async with open_database(settings.database, SCHEMA) as database:
        pairing = LogPairing(bus, database)
        if await is_database_lost(bus, database):
            await pairing.name_log(new_id())
            log.warning(LOST_DATABASE)
        else:
            await pairing.pair()


async def _has_players(database: Database) -> bool:
    async with database.transaction() as connection:
        if not await connection.run_sync(lambda it: sa.inspect(it).has_table("players")):
            return False
        return bool(await connection.scalar(sa.text("SELECT 1 FROM players LIMIT 1")))
