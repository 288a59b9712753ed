import pytest

from tests.support.client import visiting
from tests.support.cluster import running_cluster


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
    async with visiting(first.url) as one, visiting(second.url) as other:
        yield one, other
