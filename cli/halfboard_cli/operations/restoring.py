"""Loading a backup, of this release or an earlier one, into either kind of database."""

import itertools
import shutil
import sys
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, Any, TypeVar

import sqlalchemy as sa
from alembic.util import CommandError

from halfboard.bus import contracts
from halfboard.refusal import Unavailable
from halfboard.runtime.errors import OperatorError
from halfboard.runtime.settings import Settings
from halfboard.storage.schema import MADE_AT_START, lock_schemas
from halfboard.stores.feature import Backend, settle
from halfboard.stores.people import PEOPLE
from halfboard_archive.installation_id import InstallationId
from halfboard_archive.tables import paired_logs
from halfboard_cli.features import FEATURES, LOGS, SCHEMAS, STREAMS, WITH_TABLES
from halfboard_cli.hosting.marks import Restoring, begin_restore, finish_restore, unfinished_restore
from halfboard_cli.migrations.steps import declare_streams, take_steps
from halfboard_cli.operations.backup_file import Contents, Header, Logged, Row, check, read_lines
from halfboard_cli.operations.installation import our_tables, reach

BATCH = 200

Item = TypeVar("Item")


async def restore(settings: Settings, path: Path) -> Contents:
    """Load the backup; beside an intact log, only its tables. Safe to repeat if it is killed."""
    with _seekable(path) as file:
        header, contents = check(file)
        _require_known_revisions(header)
        async with reach(settings) as backend:
            what = await _prepare(backend, file)
            await begin_restore(backend.bus, what)
            await _restore_tables(backend, header, file, keeps_rows=what is Restoring.DATABASE)
            if what is Restoring.EVERYTHING:
                await _restore_logs(backend, file, contents.log_read_at)
            await take_steps(backend, from_the_start=True)
            for player in await PEOPLE.ids(backend.bus):
                await settle(backend, WITH_TABLES, player)
            for feature in FEATURES:
                if feature.catch_up:
                    await feature.catch_up(backend)
            await InstallationId(backend.bus, backend.database).share()
            await finish_restore(backend.bus)
    return contents if what is Restoring.EVERYTHING else Contents(contents.rows)


async def _prepare(backend: Backend, file: IO[bytes]) -> Restoring:
    """Return what has to be restored, or raise `OperatorError` if that would destroy anything."""
    bus, installation = backend.bus, InstallationId(backend.bus, backend.database)
    with suppress(Unavailable):
        await contracts.IS_PLAYABLE.call(bus, None, timeout_seconds=2)
        raise OperatorError("Halfboard's services are running. Stop them first.")
    what = await unfinished_restore(bus)
    if what is Restoring.EVERYTHING:
        return what
    await take_steps(backend)
    if what is None:
        is_lost = await installation.is_database_lost()
        if is_lost and await installation.in_database():
            raise OperatorError("That database is another installation's. Use an empty one.")
        if await _is_empty(backend):
            return Restoring.EVERYTHING
        if not is_lost:
            raise OperatorError(
                "This installation has players or games already. Restore into an empty one."
            )
    _require_same_log(await installation.of_log(), file)
    return Restoring.DATABASE


async def _is_empty(backend: Backend) -> bool:
    tables = [it for feature in FEATURES for it in feature.tables if MADE_AT_START not in it.info]
    if any([await backend.database.scalar(sa.select(sa.select(it).exists())) for it in tables]):
        return False
    return all([await log.is_empty(backend.bus) for log in LOGS.values()])


def _require_known_revisions(header: Header) -> None:
    """Try them on a scratch database, so that a refusal leaves no restore unfinished."""
    engine = sa.create_engine("sqlite://")
    try:
        with engine.begin() as connection:
            _create_tables(connection, header)
    except CommandError:
        raise OperatorError("That backup is from a newer Halfboard. Upgrade first.") from None
    finally:
        engine.dispose()


def _require_same_log(log_id: str | None, file: IO[bytes]) -> None:
    rows = (line for line in read_lines(file) if isinstance(line, Row))
    ids = {row.values["id"] for row in rows if row.table == paired_logs.name}
    if log_id and ids and log_id not in ids:
        raise OperatorError("That backup is of another installation than this event log.")


async def _restore_tables(
    backend: Backend, header: Header, file: IO[bytes], *, keeps_rows: bool
) -> None:
    """With `keeps_rows`, what the database has gained since its predecessor was lost stays."""
    own_rows = {it: feature.own_rows(it) for feature in FEATURES for it in feature.tables}
    newer: dict[sa.Table, list[dict[str, Any]]] = {}
    async with backend.database.transaction(timeout_seconds=None) as connection:
        await connection.run_sync(lock_schemas)
        for table in sa.schema.sort_tables(own_rows) if keeps_rows else ():
            rows = await connection.execute(sa.select(table).where(own_rows[table]))
            newer[table] = [dict(row) for row in rows.mappings()]
        await connection.run_sync(_load_tables, header, file)
        for table, kept in newer.items():
            for batch in _batches(kept):
                await connection.execute(backend.database.insert_new(table), batch)


async def _restore_logs(backend: Backend, file: IO[bytes], saved_at: int) -> None:
    # Whatever these hold is from an attempt that was killed, or from a start with no players.
    for stream in STREAMS:
        await backend.bus.delete_stream(stream.name)
    await declare_streams(backend)
    lines = (line for line in read_lines(file) if isinstance(line, Logged))
    for name, of_stream in itertools.groupby(lines, key=lambda line: line.stream):
        for batch in _batches((line.id, bytes(line.entry)) for line in of_stream):
            await LOGS[name].load(backend.bus, batch)
    for feature in FEATURES:
        if feature.reindex:
            await feature.reindex(backend, saved_at)


def _create_tables(connection: sa.Connection, header: Header) -> None:
    for schema in (schema for schema in SCHEMAS if schema.owner in header.revisions):
        schema.upgrade(connection, header.revisions[schema.owner])


def _load_tables(connection: sa.Connection, header: Header, file: IO[bytes]) -> None:
    """Create the tables at the backup's revision, load the rows, then migrate to the latest."""
    our_tables(connection).drop_all(connection)
    _create_tables(connection, header)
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
