import pytest
import sqlalchemy as sa
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

import halfboard_archive.store
import halfboard_gateway.core.identity.store
from halfboard.runtime.errors import OperatorError
from halfboard.storage.database import open_database

ARCHIVE = halfboard_archive.store.SCHEMA
GATEWAY = halfboard_gateway.core.identity.store.SCHEMA


@pytest.mark.parametrize("schema", [ARCHIVE, GATEWAY], ids=lambda schema: schema.owner)
async def test_the_migrations_make_the_tables_as_declared(database_url, schema):
    def differences(connection):
        context = MigrationContext.configure(
            connection, opts={"version_table": schema.version_table}
        )
        return compare_metadata(context, schema.metadata)

    for _ in range(2):
        async with (
            open_database(database_url, schema) as opened,
            opened.transaction() as connection,
        ):
            assert await connection.run_sync(differences) == []


async def test_a_token_from_before_accounts_is_a_session(database_url):
    async with open_database(database_url) as opened, opened.transaction() as connection:
        await connection.run_sync(GATEWAY.upgrade, "0001")
        await connection.execute(sa.text("INSERT INTO players VALUES ('p', 'Guest', 1)"))
        await connection.execute(sa.text("INSERT INTO tokens VALUES ('d', 'p', 1)"))

    async with open_database(database_url, GATEWAY) as opened, opened.transaction() as connection:
        assert await connection.scalar(sa.text("SELECT kind FROM tokens")) == "session"


async def test_a_database_from_a_later_release_is_left_alone(database_url):
    async with open_database(database_url, ARCHIVE) as opened, opened.transaction() as connection:
        await connection.execute(sa.text("UPDATE archive_schema SET version_num = '9999'"))

    with pytest.raises(OperatorError, match="newer Halfboard"):
        async with open_database(database_url, ARCHIVE):
            pass
