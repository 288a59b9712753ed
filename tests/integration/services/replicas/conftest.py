import pytest

from testkit.client import api_client
from testkit.cluster import running_cluster


@pytest.fixture(scope="package")
def running(tmp_path_factory):
    with running_cluster(tmp_path_factory.mktemp("cluster")) as cluster:
        yield cluster


@pytest.fixture
def cluster(running):
    running.wait_until_ready()
    return running


@pytest.fixture
async def sites(cluster):
    """A client of each gateway."""
    first, second = cluster.all("gateway")
    async with api_client(first.url) as one, api_client(second.url) as other:
        yield one, other
