import pytest

from halfboard.bus.connection import connect
from halfboard.runtime.settings import Settings
from halfboard_cli.hosting.private_nats import PrivateNats


@pytest.fixture
async def bus(tmp_path):
    async with (
        PrivateNats(tmp_path).running() as url,
        connect(Settings(nats_url=url), "test") as connected,
    ):
        yield connected
