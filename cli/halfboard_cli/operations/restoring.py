"""Loading a backup, of this release or an earlier one, into either kind of database."""

import itertools
import shutil
import sys
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, TypeVar

import sqlalchemy as sa
from alembic.util import CommandError

from halfboard.bus.heartbeats import Heartbeat, Heartbeats
from halfboard.bus.live import LiveGames
from halfboard.game.events import Seated
from halfboard.runtime.errors import OperatorError
from halfboard.runtime.settings import Settings
from halfboard.runtime.time import now_ms
from halfboard.storage.database import open_database
from halfboard.storage.schema import lock_schemas
from halfboard_archive.tables import games
from halfboard_cli.operations.backup_file import Contents, Header, Logged, Row, check, read_lines
from halfboard_cli.operations.installation import SCHEMAS, event_log, our_tables
from halfboard_game.membership import OUTAGE_MS

BATCH = 200

Item = TypeVar("Item")

_NOT_EMPTY = "This installation has players or games already. Restore into an empty one."


async def restore(settings: Settings, path: Path) -> Contents:
    with _seekable(path) as file:
        header, contents = check(file)
        async with (
            event_log(settings, may_be_new=True) as (bus, log),
            open_database(settings.database) as database,
        ):
            live, heartbeats = await LiveGames.open(bus), await Heartbeats.open(bus)
            if not await log.is_empty():
                raise OperatorError(_NOT_EMPTY)
            heartbeat = await heartbeats.last()
            if heartbeat and not heartbeat.is_last and now_ms() - heartbeat.at < OUTAGE_MS:
                raise OperatorError("Halfboard's services are running. Stop them first.")

            async with database.transaction(timeout_seconds=None) as connection:
                await connection.run_sync(_load_tables, header, file)
                archived = set(await connection.scalars(sa.select(games.c.id)))

            for entries in _batches(x.entry for x in read_lines(file) if isinstance(x, Logged)):
                await log.restore(entries)
                # With a marker, the game service resumes the game or queues it for the archive.
                for entry in (entry for entry in entries if entry.game not in archived):
                    for seated in (event for event in entry.events if isinstance(event, Seated)):
                        await live.add(entry.game, seated.seat.player)
            # All the time since the backup counts as an outage, and goes back on the clocks.
            await heartbeats.send(Heartbeat(contents.log_read_at, is_last=True))
    return contents


def _load_tables(connection: sa.Connection, header: Header, file: IO[bytes]) -> None:
    """Create the tables at the backup's revision, load the rows, then migrate to the latest."""
    lock_schemas(connection)
    found = our_tables(connection)
    for name, table in found.tables.items():
        is_ours = any(name in schema.metadata.tables for schema in SCHEMAS)
        if is_ours and connection.execute(sa.select(table).limit(1)).first():
            raise OperatorError(_NOT_EMPTY)
    found.drop_all(connection)
    try:
        for schema in (schema for schema in SCHEMAS if schema.owner in header.revisions):
            schema.upgrade(connection, header.revisions[schema.owner])
    except CommandError:
        raise OperatorError("That backup is from a newer Halfboard. Upgrade first.") from None

    tables = our_tables(connection).tables
    rows = (line for line in read_lines(file) if isinstance(line, Row))
    for name, of_table in itertools.groupby(rows, key=lambda row: row.table):
        for batch in _batches(row.values for row in of_table):
            connection.execute(tables[name].insert(), batch)
    for schema in SCHEMAS:
        schema.upgrade(connection)


@contextmanager
def _seekable(path: Path) -> Iterator[IO[bytes]]:
    with tempfile.TemporaryFile() if str(path) == "-" else path.open("rb") as file:
        if str(path) == "-":
            shutil.copyfileobj(sys.stdin.buffer, file)
        yield file


def _batches(items: Iterable[Item]) -> Iterator[list[Item]]:
    rest = iter(items)
    while batch := list(itertools.islice(rest, BATCH)):
        yield batch
