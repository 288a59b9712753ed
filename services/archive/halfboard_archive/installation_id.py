"""An id that the event log and its database share, which shows when the database has been lost."""

from contextlib import suppress

import msgspec
import sqlalchemy as sa

from halfboard.bus.connection import Bus, Conflict
from halfboard.eventstore.bucket import Bucket
from halfboard.game.ids import new_id
from halfboard.storage.database import Database
from halfboard_archive.tables import paired_logs

LOST_DATABASE = (
    "The database is missing, or is not the event log's own. Check HALFBOARD_DATABASE_URL, or "
    "run `halfboard restore FILE`; with no backup, `halfboard rebuild-archive --accept-loss`."
)


class _Stored(msgspec.Struct):
    id: str
    format: int = 1


LOG_ID = Bucket("PAIRING", "pairing", _Stored)


class InstallationId:
    def __init__(self, bus: Bus, database: Database) -> None:
        self._bus = bus
        self._database = database

    async def of_log(self) -> str | None:
        stored, _ = await LOG_ID.get(self._bus, "log")
        return stored.id if stored else None

    async def in_database(self) -> list[str]:
        async with self._database.transaction() as connection:
            if not await connection.run_sync(lambda it: sa.inspect(it).has_table(paired_logs.name)):
                return []
            return sorted(await connection.scalars(sa.select(paired_logs.c.id)))

    async def is_database_lost(self) -> bool:
        return await self.of_log() not in [None, *await self.in_database()]

    async def share(self) -> None:
        """A new log takes the database's id, so that earlier backups still fit it."""
        shared = await self.of_log() or min(await self.in_database(), default=new_id())
        # The database first, or a crash between the two would look like its loss.
        await self._database.execute(self._database.insert_new(paired_logs), {"id": shared})
        await self.name_log(shared)

    async def name_log(self, log_id: str) -> None:
        """Does nothing if the log has an id."""
        with suppress(Conflict):
            await LOG_ID.put(self._bus, "log", _Stored(log_id), after=0)
