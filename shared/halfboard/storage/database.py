"""One way to reach SQLite and PostgreSQL."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

import alembic.command
import alembic.config
import sqlalchemy as sa
import structlog
from alembic.util import CommandError
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.engine.interfaces import DBAPIConnection
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine

from halfboard.refusal import Unavailable
from halfboard.runtime.problem import Problem

_DRIVERS = {
    "sqlite": "sqlite+aiosqlite",
    "postgres": "postgresql+asyncpg",
    "postgresql": "postgresql+asyncpg",
}
_MIGRATION_LOCK = int.from_bytes(b"halfbrd")

log = structlog.get_logger()


class Database:
    def __init__(self, engine: AsyncEngine) -> None:
        self._engine = engine

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[AsyncConnection]:
        """Commit on leaving. Raises `Unavailable` if the database cannot be reached."""
        connected = False
        try:
            async with self._engine.begin() as connection:
                connected = True
                yield connection
        except Exception as error:
            lost = isinstance(error, sa.exc.DBAPIError) and error.connection_invalidated
            if connected and not lost and not isinstance(error, sa.exc.OperationalError | OSError):
                raise
            log.warning("database trouble", cause=_cause(error))
            raise Unavailable from error

    def insert_new(self, table: sa.Table) -> sa.Insert:
        """Return an insert that passes over rows whose key is taken."""
        if self._engine.dialect.name == "sqlite":
            return sqlite.insert(table).on_conflict_do_nothing()
        return postgresql.insert(table).on_conflict_do_nothing()


@asynccontextmanager
async def open_database(url: str, owner: str, migrations: Path) -> AsyncIterator[Database]:
    """Connect, and bring the tables of the service `owner` up to date. Raises `Problem`."""
    engine = _engine(url)
    try:
        try:
            async with engine.begin() as connection:
                await connection.run_sync(_migrate, owner, migrations)
        except CommandError as error:
            raise Problem(f"The database is from a newer Halfboard ({error}). Upgrade.") from error
        except Exception as error:
            raise Problem(f"Cannot open the database {engine.url}: {_cause(error)}") from error
        yield Database(engine)
    finally:
        await engine.dispose()


def _engine(url: str) -> AsyncEngine:
    try:
        parsed = sa.make_url(url)
        driver = _DRIVERS[parsed.get_backend_name()]
    except (sa.exc.ArgumentError, KeyError, ValueError):
        raise Problem("The database URL must begin with sqlite:/// or postgresql://.") from None
    engine = create_async_engine(
        parsed.set(drivername=driver), hide_parameters=True, pool_pre_ping=True
    )
    if engine.dialect.name == "sqlite":
        sa.event.listen(engine.sync_engine, "connect", _tune_sqlite)
    return engine


def _tune_sqlite(connection: DBAPIConnection, _: object) -> None:
    cursor = connection.cursor()
    for pragma in ("busy_timeout = 5000", "journal_mode = WAL", "foreign_keys = ON"):
        cursor.execute(f"PRAGMA {pragma}")
    cursor.close()


def _migrate(connection: sa.Connection, owner: str, migrations: Path) -> None:
    # Replicas that start together take turns, and a migration cut short leaves nothing behind.
    if connection.dialect.name == "sqlite":
        connection.exec_driver_sql("BEGIN IMMEDIATE")
    else:
        connection.execute(sa.select(sa.func.pg_advisory_xact_lock(_MIGRATION_LOCK)))
    config = alembic.config.Config(attributes={"connection": connection, "owner": owner})
    config.set_main_option("path_separator", "newline")
    locations = {
        "script_location": Path(__file__).parent / "alembic",
        "version_locations": migrations,
    }
    for option, path in locations.items():
        config.set_main_option(option, str(path).replace("%", "%%"))
    alembic.command.upgrade(config, "head")


def _cause(error: Exception) -> str:
    return str(getattr(error, "orig", None) or error) or type(error).__name__
