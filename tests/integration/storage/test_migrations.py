import pytest
import sqlalchemy as sa
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

import halfboard_archive.tables
import halfboard_gateway.identity.tables
from halfboard.runtime.problem import Problem
from halfboard_archive.store import open_archive
from halfboard_gateway.identity.players import open_players

OWNERS = {
    "archive": (open_archive, halfboard_archive.tables.metadata),
    "gateway": (open_players, halfboard_gateway.identity.tables.metadata),
}


@pytest.mark.parametrize("owner", OWNERS)
async def test_the_migrations_make_the_tables_as_declared(database_url, owner):
    opened, metadata = OWNERS[owner]

    def differences(connection):
        options = {"version_table": f"{owner}_schema"}
        return compare_metadata(MigrationContext.configure(connection, opts=options), metadata)

    for _ in range(2):
        async with opened(database_url) as store, store.database.transaction() as connection:
            assert await connection.run_sync(differences) == []


async def test_a_database_from_a_later_release_is_left_alone(database_url):
    async with open_archive(database_url) as store, store.database.transaction() as connection:
        await connection.execute(sa.text("UPDATE archive_schema SET version_num = '9999'"))

    with pytest.raises(Problem, match="newer Halfboard"):
        async with open_archive(database_url):
            pass
