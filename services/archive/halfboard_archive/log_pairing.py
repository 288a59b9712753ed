"""An id that the log and its database share, which shows when the database has been lost."""

from contextlib import suppress

import msgspec
import sqlalchemy as sa

from halfboard.bus.connection import Bus, Conflict
from halfboard.game.ids import new_id
from halfboard.storage.database import Database
from halfboard_archive.tables import paired_logs

STREAM = "PAIRING"

_SUBJECT = "pairing.log"


class _Stored(msgspec.Struct):
    id: str
    format: int = 1


class LogPairing:
    def __init__(self, bus: Bus, database: Database) -> None:
        self._bus = bus
        self._database = database

    async def id_of_log(self) -> str | None:
        if not await self._bus.stream_info(STREAM):
            return None
        message = await self._bus.last(STREAM, _SUBJECT)
        return msgspec.json.decode(message.data, type=_Stored).id if message else None

    async def ids_in_database(self) -> list[str]:
        async with self._database.transaction() as connection:
            if not await connection.run_sync(lambda it: sa.inspect(it).has_table(paired_logs.name)):
                return []
            return sorted(await connection.scalars(sa.select(paired_logs.c.id)))

    async def is_paired(self) -> bool:
        return await self.id_of_log() in await self.ids_in_database()

    async def pair(self) -> None:
        """A new log takes the database's id, so that earlier backups still fit it."""
        shared = await self.id_of_log() or min(await self.ids_in_database(), default=new_id())
        # The database first, or a crash between the two would look like its loss.
        async with self._database.transaction() as connection:
            await connection.execute(self._database.insert_new(paired_logs), {"id": shared})
        await self.name_log(shared)

    async def name_log(self, log_id: str) -> None:
        """Does nothing if the log has an id."""
        await self._bus.declare_stream(STREAM, "pairing.>")
        with suppress(Conflict):
            await self._bus.store(_SUBJECT, msgspec.json.encode(_Stored(log_id)), after=0)
