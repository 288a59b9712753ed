import subprocess

import httpx

from halfboard_cli.hosting.private_nats import PrivateNats
from halfboard_cli.serve import ServiceName
from tests.support.client import eventually, visiting
from tests.support.server import HALFBOARD, clean_environment, free_port


async def test_each_service_runs_in_a_process_of_its_own(tmp_path, postgres):
    port = free_port()
    url = f"http://127.0.0.1:{port}"
    async with PrivateNats(tmp_path).running() as nats_url, visiting(url) as site:
        settings = {"nats_url": nats_url, "gateway_url": url, "port": port, "bot_pause": 0}
        env = clean_environment(database_url=postgres.new_database(), **settings)
        services = [
            subprocess.Popen([HALFBOARD, "service", name], env=env)  # noqa: ASYNC220
            for name in ServiceName
        ]

        async def is_ready():
            try:
                return (await site.http.get(f"{url}/readyz")).is_success
            except httpx.TransportError:
                return False

        try:
            await eventually(is_ready)
            guest = await site.guest()
            game = await guest.create(opponent="casual", color="b")
            socket = await guest.sit(game)
            await socket.until_ply(1)
            await socket.command("resign")
            assert len((await site.record(game))["moves"]) == 1
        finally:
            for service in services:
                service.terminate()
            statuses = [service.wait() for service in services]
    assert set(statuses) == {0}
