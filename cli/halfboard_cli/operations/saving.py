"""Taking a backup while people play."""

import gzip
import shutil
import sys
import tempfile
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import IO

import msgspec
import sqlalchemy as sa

from halfboard.bus import lease
from halfboard.eventstore.log import REMOVING
from halfboard.runtime.settings import Settings
from halfboard.runtime.time import now_ms
from halfboard.storage.database import Database
from halfboard.storage.files import replacing
from halfboard.stores.feature import settle_outstanding
from halfboard.stores.people import PEOPLE
from halfboard_cli.features import LOGS, SCHEMAS, WITH_TABLES
from halfboard_cli.operations.backup_file import FORMAT, Contents, Header, Logged, Row, write_line
from halfboard_cli.operations.installation import our_tables, reach_whole


async def save(settings: Settings, path: Path) -> Contents:
    if str(path) != "-":
        return await _write(settings, replacing(path))
    # A pipe may stall for any time. So it gets a finished backup, when nothing is held any more.
    with tempfile.TemporaryFile() as spool:
        contents = await _write(settings, nullcontext(spool))
        spool.seek(0)
        shutil.copyfileobj(spool, sys.stdout.buffer)
        sys.stdout.buffer.flush()
    return contents


async def _write(settings: Settings, target: AbstractContextManager[IO[bytes]]) -> Contents:
    contents = Contents()
    async with (
        reach_whole(settings, "Nothing was saved.") as backend,
        # A log that was removed meanwhile would be whole neither in the tables nor in the logs.
        lease.holding(backend.bus, REMOVING),
    ):
        await settle_outstanding(backend, WITH_TABLES)  # or a deleted name could be saved
        with target as output, gzip.GzipFile("", "wb", compresslevel=3, fileobj=output) as file:
            # The tables come first, so that the logs cover all that is derived from them.
            contents.rows = await _save_tables(backend.database, file)
            for part in (part for log in LOGS.values() for part in log.parts):
                await part.confirm_leader(backend.bus)
            contents.log_read_at = now_ms()
            # People come last, so that a deletion that any log shows is carried through.
            for log in sorted(LOGS.values(), key=lambda it: it is PEOPLE):
                async for stored in log.scan(backend.bus):
                    write_line(file, Logged(log.name, stored.id, msgspec.Raw(stored.data)))
                    contents.entries += 1
            write_line(file, contents)
    return contents


async def _save_tables(database: Database, file: gzip.GzipFile) -> int:
    rows = 0
    async with database.snapshot() as connection:
        found = await connection.run_sync(our_tables)
        versions = {s.owner: found.tables.get(s.version_table) for s in SCHEMAS}
        revisions = {
            owner: str(await connection.scalar(sa.select(table)))
            for owner, table in versions.items()
            if table is not None
        }
        write_line(file, Header(FORMAT, revisions))
        for table in (table for table in found.sorted_tables if table not in versions.values()):
            async for row in (await connection.stream(sa.select(table))).mappings():
                write_line(file, Row(str(table.name), {str(key): row[key] for key in row}))
                rows += 1
    return rows
