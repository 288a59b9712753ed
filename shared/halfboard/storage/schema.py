"""One service's tables, and bringing a database to a revision of them."""

from dataclasses import dataclass
from pathlib import Path

import alembic.command
import alembic.config
import sqlalchemy as sa
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory

MADE_AT_START = "made at start"
"""In a table's `info`: it has rows even in an installation that nobody has used."""

_MIGRATION_LOCK = int.from_bytes(b"halfbrd")


@dataclass(frozen=True)
class Schema:
    owner: str
    migrations: Path
    metadata: sa.MetaData

    @property
    def version_table(self) -> str:
        return f"{self.owner}_schema"

    def upgrade(self, connection: sa.Connection, revision: str = "head") -> None:
        alembic.command.upgrade(self._config(connection), revision)

    def is_current(self, connection: sa.Connection) -> bool:
        """Return whether the tables are at this release's revision, and change nothing."""
        stored = MigrationContext.configure(connection, opts={"version_table": self.version_table})
        scripts = ScriptDirectory.from_config(self._config(connection))
        return stored.get_current_revision() == scripts.get_current_head()

    def _config(self, connection: sa.Connection) -> alembic.config.Config:
        config = alembic.config.Config(
            attributes={"connection": connection, "version_table": self.version_table}
        )
        config.set_main_option("path_separator", "newline")
        scripts = Path(__file__).parent / "alembic"
        for option, path in (("script_location", scripts), ("version_locations", self.migrations)):
            config.set_main_option(option, str(path).replace("%", "%%"))
        return config


def lock_schemas(connection: sa.Connection) -> None:
    """Lock until the transaction ends, so that replicas migrate one at a time and atomically."""
    if connection.dialect.name == "sqlite":
        connection.exec_driver_sql("BEGIN IMMEDIATE")
    else:
        connection.execute(sa.select(sa.func.pg_advisory_xact_lock(_MIGRATION_LOCK)))
