"""Loading a backup, of this release or an earlier one, into either kind of database."""

import asyncio
import itertools
import shutil
import sys
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import IO, TypeVar

import sqlalchemy as sa
from alembic.util import CommandError

from halfboard.bus import live, log_stream
from halfboard.bus.annulments import read_annulments, record_annulment
from halfboard.bus.connection import Bus
from halfboard.bus.deletions import deleted_players
from halfboard.bus.heartbeats import Heartbeat, Heartbeats
from halfboard.bus.log import GameLog
from halfboard.bus.restore_mark import Restoring, begin_restore, finish_restore, unfinished_restore
from halfboard.bus.results import open_results
from halfboard.bus.tournament_log import TournamentLog
from halfboard.runtime.errors import OperatorError
from halfboard.runtime.settings import Settings
from halfboard.runtime.time import now_ms
from halfboard.storage.database import Database, open_database
from halfboard.storage.schema import lock_schemas
from halfboard_archive import log_pairing
from halfboard_archive.ingest import Ingest
from halfboard_archive.log_pairing import LogPairing
from halfboard_archive.store import Archive
from halfboard_archive.tables import games, paired_logs
from halfboard_cli.hosting.start_checks import is_database_lost
from halfboard_cli.operations.backup_file import (
    Contents,
    Header,
    Logged,
    Row,
    StudyEntry,
    TournamentEntry,
    check,
    read_lines,
)
from halfboard_cli.operations.installation import SCHEMAS, event_log, our_tables
from halfboard_cli.operations.newer_rows import read_newer_rows
from halfboard_game.membership import OUTAGE_MS
from halfboard_gateway.identity.names import read_names
from halfboard_gateway.identity.players import delete_rows
from halfboard_gateway.identity.tables import push_keys
from halfboard_gateway.studies.restoring import restore_studies

BATCH = 200

Item = TypeVar("Item")

_NOT_EMPTY = "This installation has players or games already. Restore into an empty one."


async def restore(settings: Settings, path: Path) -> Contents:
    """Load the backup; beside an intact log, only its tables. Safe to repeat if it is killed."""
    with _seekable(path) as file:
        header, contents = check(file)
        async with (
            event_log(settings, may_be_new=True, is_restoring=True) as (bus, log),
            open_database(settings.database) as database,
        ):
            heartbeats = await Heartbeats.open(bus)
            what = await unfinished_restore(bus) or await _what_is_missing(bus, log, database)
            if await _is_a_worker_running(heartbeats):
                raise OperatorError("Halfboard's services are running. Stop them first.")
            _require_known_revisions(header)
            if what is Restoring.DATABASE:
                _require_same_log(await LogPairing(bus, database).id_of_log(), file)

            await begin_restore(bus, what)
            async with database.transaction(timeout_seconds=None) as connection:
                await connection.run_sync(lock_schemas)
                keeps_rows = what is Restoring.DATABASE
                newer = await connection.run_sync(read_newer_rows) if keeps_rows else {}
                await connection.run_sync(_load_tables, header, file)
                for table, rows in newer.items():
                    for batch in _batches(rows):
                        await connection.execute(database.insert_new(table), batch)
            await _delete_again(database, await deleted_players(bus))
            if what is Restoring.DATABASE:
                await _archive_games_since(bus, log, database)
            else:
                await _load_log(bus, database, file)
                # All the time since the backup counts as an outage, and goes back on the clocks.
                await heartbeats.send(Heartbeat(contents.log_read_at, is_last=True))
            await LogPairing(bus, database).pair()
            await finish_restore(bus)
    return contents if what is Restoring.EVERYTHING else Contents(contents.rows)


async def _is_a_worker_running(heartbeats: Heartbeats) -> bool:
    """A recent heartbeat may be from a worker that has just died, so wait for the next."""
    heartbeat = await heartbeats.last()
    if heartbeat is None or heartbeat.is_last or now_ms() - heartbeat.at >= OUTAGE_MS:
        return False
    await asyncio.sleep(OUTAGE_MS / 1000)
    return await heartbeats.last() != heartbeat


async def _what_is_missing(bus: Bus, log: GameLog, database: Database) -> Restoring:
    if await is_database_lost(bus, database):
        if await LogPairing(bus, database).ids_in_database():
            raise OperatorError("That database is another installation's. Use an empty one.")
        if not await log.is_empty() or await _has_rows(database):
            return Restoring.DATABASE
    if not await log.is_empty() or await _has_rows(database):
        raise OperatorError(_NOT_EMPTY)
    return Restoring.EVERYTHING


async def _has_rows(database: Database) -> bool:
    made_at_start = {paired_logs.name, push_keys.name}
    names = {name for schema in SCHEMAS for name in schema.metadata.tables} - made_at_start
    async with database.transaction() as connection:
        for name, table in (await connection.run_sync(our_tables)).tables.items():
            if name in names and (await connection.execute(sa.select(table).limit(1))).first():
                return True
    return False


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


async def _delete_again(database: Database, deleted: list[str]) -> None:
    for player in deleted:
        async with database.transaction() as connection:
            await delete_rows(connection, player)
        await Archive(database).erasures.erase(player)


async def _archive_games_since(bus: Bus, log: GameLog, database: Database) -> None:
    before = await _played_games(database)
    ingest = Ingest(Archive(database), log, partial(read_names, database))
    await ingest.rebuild(await read_annulments(bus))
    # As results, they go on to be analysed like any other game.
    results = await open_results(bus)
    for game_id in await _played_games(database) - before:
        await results.put(game_id)


async def _load_log(bus: Bus, database: Database, file: IO[bytes]) -> None:
    # Whatever these hold is from an attempt that was killed, or from a start with no players.
    for stream in (log_stream.STREAM, live.STREAM, TournamentLog.stream, log_pairing.STREAM):
        await bus.delete_stream(stream)
    log, live_games = await GameLog.open(bus), await live.LiveGames.open(bus)
    tournaments = await TournamentLog.open(bus)
    for line in (x for x in read_lines(file) if isinstance(x, TournamentEntry)):
        await tournaments.append(line.id, bytes(line.entry), after=None)
    studies = ((x.id, bytes(x.entry)) for x in read_lines(file) if isinstance(x, StudyEntry))
    await restore_studies(bus, studies, partial(read_names, database))
    for annulment in await Archive(database).corrections.annulments():
        await record_annulment(bus, annulment)
    archived = await _played_games(database)
    for entries in _batches(x.entry for x in read_lines(file) if isinstance(x, Logged)):
        await log.restore(entries)
        # With a marker, the game service resumes the game or queues it for the archive.
        for entry in (entry for entry in entries if entry.game not in archived):
            await live_games.add_for(entry)


async def _played_games(database: Database) -> set[str]:
    async with database.transaction(timeout_seconds=None) as connection:
        return set(
            await connection.scalars(sa.select(games.c.id).where(games.c.source == "network"))
        )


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
