import pytest

from tests.support.backing import running_postgres
from tests.support.client import visiting


@pytest.fixture
async def site(server):
    async with visiting(server.url) as client:
        yield client


@pytest.fixture
async def own_site(own_server):
    async with visiting(own_server.url) as client:
        yield client


@pytest.fixture(scope="session")
def postgres():
    with running_postgres() as running:
        yield running


@pytest.fixture(params=["sqlite", "postgresql"])
def database_url(request, tmp_path):
    if request.param == "sqlite":
        return f"sqlite:///{tmp_path}/test.db"
    return request.getfixturevalue("postgres").new_database()
