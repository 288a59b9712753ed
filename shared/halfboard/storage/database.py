"""One way to reach SQLite and PostgreSQL."""

import asyncio
import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

import sqlalchemy as sa
import structlog
from alembic.util import CommandError
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.engine.interfaces import DBAPIConnection
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine

from halfboard.refusal import Refusal, Unavailable
from halfboard.runtime.errors import OperatorError
from halfboard.runtime.readiness import readiness
from halfboard.storage.schema import Schema, lock_schemas

TIMEOUT_SECONDS = 6

_DRIVERS = {
    "sqlite": "sqlite+aiosqlite",
    "postgres": "postgresql+asyncpg",
    "postgresql": "postgresql+asyncpg",
}
_LIBPQ_OPTION = re.compile(r"ssl.+|application_name|options")
_IGNORED_OPTIONS = ("connect_timeout",)
"""We have a timeout of our own."""

Rows = sa.CursorResult[*tuple[Any, ...]]

log = structlog.get_logger()


class Database:
    def __init__(self, engine: AsyncEngine) -> None:
        self._engine = engine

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

    async def upgrade(self, *schemas: Schema) -> None:
        """Bring their tables up to date. Raises `OperatorError`, also if it cannot connect."""
        try:
            async with self._engine.begin() as connection:
                if schemas:
                    await connection.run_sync(lock_schemas)
                for schema in schemas:
                    await connection.run_sync(schema.upgrade)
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
    engine = _engine(url)
    try:
        database = Database(engine)
        await database.upgrade(*schemas)
        readiness.watch("database", database.is_reachable)
        yield database
    finally:
        await engine.dispose()


def _engine(url: str) -> AsyncEngine:
    try:
        parsed = sa.make_url(url)
        driver = _DRIVERS[parsed.get_backend_name()]
    except (sa.exc.ArgumentError, KeyError, ValueError):
        raise OperatorError(
            "The database URL must begin with sqlite:/// or postgresql://."
        ) from None
    if "postgresql" in driver:
        return _postgresql_engine(parsed.set(drivername=driver))
    engine = create_async_engine(parsed.set(drivername=driver), hide_parameters=True)
    Path(parsed.database or "").parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    sa.event.listen(engine.sync_engine, "connect", _tune_sqlite)
    return engine


def _postgresql_engine(url: sa.URL) -> AsyncEngine:
    # SQLAlchemy passes a URL's options as keywords, but asyncpg takes libpq's only in a DSN.
    libpq = {name: value for name, value in url.query.items() if _LIBPQ_OPTION.fullmatch(name)}
    return create_async_engine(
        url.difference_update_query([*libpq, *_IGNORED_OPTIONS]),
        connect_args={"dsn": f"postgresql://?{urlencode(libpq, doseq=True)}"},
        hide_parameters=True,
        pool_pre_ping=True,
    )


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
    state = getattr(getattr(error, "orig", None), "sqlstate", None) or ""
    return isinstance(error, sa.exc.OperationalError | OSError) or state[:2] in (
        "08",
        "40",
        "53",
        "57",
    )


def _lacks_its_parent(error: Exception) -> bool:
    cause = getattr(error, "orig", None)
    code = getattr(cause, "sqlstate", None) or getattr(cause, "sqlite_errorname", None)
    return code in ("23503", "SQLITE_CONSTRAINT_FOREIGNKEY")


def _cause(error: Exception) -> str:
    return str(getattr(error, "orig", None) or error) or type(error).__name__
