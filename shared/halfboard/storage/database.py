"""One way to reach SQLite and PostgreSQL."""

import asyncio
import re
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any

import sqlalchemy as sa
import structlog
from alembic.util import CommandError
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.engine.interfaces import DBAPIConnection
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine

from halfboard.refusal import Refusal, Unavailable
from halfboard.runtime.errors import OperatorError
from halfboard.runtime.readiness import readiness
from halfboard.runtime.tasks import Tasks
from halfboard.storage.postgresql import NoPrimary, engines_for
from halfboard.storage.schema import Schema, lock_schemas
from halfboard.storage.standby import Found, Standby

TIMEOUT_SECONDS = 6
FAILOVER_SECONDS = 45

Rows = sa.CursorResult[*tuple[Any, ...]]

log = structlog.get_logger()


class Database:
    def __init__(self, engine: AsyncEngine, standby: Standby | None = None) -> None:
        self._engine = engine
        self._standby = standby

    async def is_reachable(self) -> bool:
        async with self.transaction() as connection:
            return bool(await connection.scalar(sa.select(1)))

    @asynccontextmanager
    async def transaction(
        self, timeout_seconds: float | None = TIMEOUT_SECONDS
    ) -> AsyncIterator[AsyncConnection]:
        """Yield a connection and commit on exit. Raises `Unavailable` if the database is down."""
        connected = False
        try:
            async with asyncio.timeout(timeout_seconds), self._engine.begin() as connection:
                connected = True
                yield connection
        except Exception as error:
            if _lacks_its_parent(error):
                raise Refusal("not_found", "That player or game has just been deleted.") from None
            lost = isinstance(error, sa.exc.DBAPIError) and error.connection_invalidated
            if connected and not lost and not _is_outage(error):
                raise
            log.warning("database trouble", cause=_cause(error))
            raise Unavailable from error

    async def execute(self, statement: sa.Executable, values: Any = None) -> Rows:
        """Run one statement as a transaction of its own."""
        async with self.transaction() as connection:
            return await connection.execute(statement, values)

    async def look_up(self, select: sa.Executable) -> Found:
        """Read what play cannot wait for: from a standby, if the primary is slow or gone."""
        if self._standby:
            return await self._standby.behind(self.execute, select)
        return Found((await self.execute(select)).all(), may_be_behind=False)

    async def scalar(self, statement: sa.Executable) -> Any:
        """Return the first value of the first row, or None."""
        return (await self.execute(statement)).scalar()

    @asynccontextmanager
    async def snapshot(self) -> AsyncIterator[AsyncConnection]:
        """Read every table as it stood at one moment, for as long as that takes."""
        async with self.transaction(timeout_seconds=None) as connection:
            is_sqlite = self._engine.dialect.name == "sqlite"
            await connection.exec_driver_sql(
                "BEGIN" if is_sqlite else "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ"
            )
            yield connection

    async def upgrade(self, *schemas: Schema, is_rehearsal: bool = False) -> None:
        """Bring their tables up to date. Raises `OperatorError`, also if it cannot connect."""
        try:
            async with self._engine.begin() as connection:
                if schemas:
                    await connection.run_sync(lock_schemas)
                for schema in schemas:
                    await connection.run_sync(schema.upgrade)
                if is_rehearsal:
                    await connection.rollback()
        except CommandError as error:
            raise OperatorError(
                f"The database is from a newer Halfboard ({error}). Upgrade."
            ) from error
        except Exception as error:
            raise OperatorError(
                f"Cannot open the database {self._engine.url}: {_cause(error)}"
            ) from error

    async def require_current(self, *schemas: Schema) -> None:
        """Raise `OperatorError` unless their tables are at this release's revision."""
        async with self.transaction(timeout_seconds=None) as connection:
            for schema in schemas:
                if not await connection.run_sync(schema.is_current):
                    raise OperatorError(
                        "The database is not this release's. Run `halfboard migrate`, or use the "
                        "release that the server runs."
                    )

    async def flush_deletions(self) -> None:
        """Remove deleted rows from SQLite's files now. PostgreSQL does that when it vacuums."""
        if self._engine.dialect.name == "sqlite":
            async with self.transaction() as connection:
                await connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")

    def insert_new(self, table: sa.Table) -> sa.Insert:
        """Return an insert that skips rows whose key exists already."""
        if self._engine.dialect.name == "sqlite":
            return sqlite.insert(table).on_conflict_do_nothing()
        return postgresql.insert(table).on_conflict_do_nothing()


@asynccontextmanager
async def open_database(url: str, *schemas: Schema) -> AsyncIterator[Database]:
    """Connect, and bring these services' tables up to date. Raises `OperatorError`."""
    engine, any_server = _engines(url)
    try:
        async with Tasks() as tasks:
            standby = Standby(Database(any_server).execute, tasks) if any_server else None
            database = Database(engine, standby)
            if standby:
                await _sit_out_failover(engine)
            await database.upgrade(*schemas)
            readiness.watch("database", database.is_reachable)
            yield database
    finally:
        for each in filter(None, (engine, any_server)):
            await each.dispose()


async def _sit_out_failover(engine: AsyncEngine) -> None:
    """Any other trouble is left for the first use to report."""
    give_up_at = time.monotonic() + FAILOVER_SECONDS
    while time.monotonic() < give_up_at:
        try:
            async with engine.connect():
                return
        except Exception as error:  # noqa: BLE001
            if not isinstance(error, NoPrimary):
                return
            log.warning("waiting for the database's primary", cause=str(error))
        await asyncio.sleep(1)


def _engines(url: str) -> tuple[AsyncEngine, AsyncEngine | None]:
    if re.match(r"postgres(ql)?(\+\w+)?://", url):
        return engines_for(url)
    if not re.match(r"sqlite(\+\w+)?://(/|$)", url):
        raise OperatorError("The database URL must begin with sqlite:/// or postgresql://.")
    parsed = sa.make_url(url)
    engine = create_async_engine(parsed.set(drivername="sqlite+aiosqlite"), hide_parameters=True)
    Path(parsed.database or "").parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    sa.event.listen(engine.sync_engine, "connect", _tune_sqlite)
    return engine, None


def _tune_sqlite(connection: DBAPIConnection, _: object) -> None:
    cursor = connection.cursor()
    for pragma in (
        "busy_timeout = 5000",
        "journal_mode = WAL",
        # Some builds sync a WAL only at checkpoints, and macOS's plain fsync stops at the drive.
        "synchronous = FULL",
        "fullfsync = ON",
        "foreign_keys = ON",
        "secure_delete = ON",
    ):
        cursor.execute(f"PRAGMA {pragma}")
    cursor.close()


def _is_outage(error: Exception) -> bool:
    # SQLSTATE classes: connection trouble, a deadlock, no resources, the server shutting down.
    # 25006 is a write to a primary that has become a standby.
    state = getattr(getattr(error, "orig", None), "sqlstate", None) or ""
    is_lost = isinstance(error, sa.exc.OperationalError | OSError)
    return is_lost or state.startswith(("08", "40", "53", "57", "25006"))


def _lacks_its_parent(error: Exception) -> bool:
    cause = getattr(error, "orig", None)
    code = getattr(cause, "sqlstate", None) or getattr(cause, "sqlite_errorname", None)
    return code in ("23503", "SQLITE_CONSTRAINT_FOREIGNKEY")


def _cause(error: Exception) -> str:
    return str(getattr(error, "orig", None) or error) or type(error).__name__
