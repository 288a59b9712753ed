"""The server for `--apart`: a process for each service, as in Compose, on a NATS that syncs."""

import asyncio
import os
import sys
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress

import httpx
from pydantic import SecretStr

from halfboard.runtime.errors import OperatorError
from halfboard.runtime.settings import Settings
from halfboard.runtime.webserver import listen, local_url
from halfboard_cli.hosting.private_nats import PrivateNats
from halfboard_cli.hosting.process import run_until_stopped
from halfboard_cli.operations.installation import migrate
from halfboard_cli.serve import ServiceName


@asynccontextmanager
async def _running(settings: Settings) -> AsyncIterator[None]:
    with listen(settings.host, 0) as free:
        url, port = local_url(free), free.getsockname()[1]
    async with PrivateNats(settings.data_dir).running() as nats_url, AsyncExitStack() as stack:
        await migrate(settings.model_copy(update={"nats_url": SecretStr(nats_url)}))
        environment = os.environ | {
            "HALFBOARD_NATS_URL": nats_url,
            "HALFBOARD_GATEWAY_URL": url,
            "HALFBOARD_PORT": str(port),
        }
        services = []
        for name in ServiceName:
            command = sys.executable, "-P", "-m", "halfboard_cli", "service", name
            services.append(await asyncio.create_subprocess_exec(*command, env=environment))
            stack.push_async_callback(_stop, services[-1])
        while not await _is_ready(url):
            if any(service.returncode is not None for service in services):
                raise OperatorError("A service did not start.")
            await asyncio.sleep(0.2)
        sys.stdout.write(f"{url}\n")
        sys.stdout.flush()
        yield


async def _is_ready(url: str) -> bool:
    with suppress(httpx.TransportError):
        async with httpx.AsyncClient(trust_env=False) as http:
            return (await http.get(f"{url}/readyz")).is_success
    return False


async def _stop(service: asyncio.subprocess.Process) -> None:
    with suppress(ProcessLookupError):
        service.terminate()
    await service.wait()


if __name__ == "__main__":
    given = Settings()
    run_until_stopped(_running(given), given)
