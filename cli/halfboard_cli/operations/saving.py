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
from halfboard.bus.study_log import StudyLog
from halfboard.bus.tournament_log import TournamentLog
from halfboard.runtime.errors import OperatorError
from halfboard.runtime.settings import Settings
from halfboard.runtime.time import now_ms
from halfboard.storage.database import Database, open_database
from halfboard.storage.files import replacing
from halfboard_archive.retention import TRIMMING
from halfboard_cli.hosting.start_checks import LOST_DATABASE, is_database_lost
from halfboard_cli.operations.backup_file import (
    FORMAT,
    Contents,
    Header,
    Logged,
    Row,
    StudyEntry,
    TournamentEntry,
    write_line,
)
from halfboard_cli.operations.installation import SCHEMAS, event_log, our_tables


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
        event_log(settings) as (bus, log),
        open_database(settings.database) as database,
        # A game trimmed meanwhile would be whole neither in the tables nor in the log.
        lease.holding(bus, TRIMMING),
    ):
        if await is_database_lost(bus, database):
            raise OperatorError(f"Nothing was saved. {LOST_DATABASE}")
        with target as output, gzip.GzipFile("", "wb", compresslevel=3, fileobj=output) as file:
            # Save the tables before the log, so that the log covers every game in them.
            contents.rows = await _save_tables(database, file)
            # Likewise the tournaments, so that the log covers every game that they have scored.
            async for tournament, data in (await TournamentLog.open(bus)).scan():
                write_line(file, TournamentEntry(tournament, msgspec.Raw(data)))
                contents.entries += 1
            async for study, data in (await StudyLog.open(bus)).scan():
                write_line(file, StudyEntry(study, msgspec.Raw(data)))
                contents.entries += 1
            contents.log_read_at = now_ms()
            async for entry in log.scan():
                write_line(file, Logged(entry))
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
