import pytest
import sqlalchemy as sa

from halfboard.runtime.errors import OperatorError
from halfboard.storage.database import open_database


@pytest.mark.parametrize(
    "options", ["sslmode=disable", "sslmode=prefer&connect_timeout=5", "ssl=disable"]
)
async def test_a_postgresql_url_takes_libpqs_options(postgres, options):
    url = f"{postgres.new_database()}?{options}&application_name=club"
    async with open_database(url) as database, database.transaction() as connection:
        assert await connection.scalar(sa.text("SHOW application_name")) == "club"


async def test_tls_that_is_required_is_not_done_without(postgres):
    with pytest.raises(OperatorError, match="SSL"):
        async with open_database(f"{postgres.new_database()}?sslmode=require"):
            pass
