"""Every service in one process, on a private NATS server."""

import socket
from collections.abc import AsyncIterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager

import typer
from pydantic import SecretStr

import halfboard_gateway.service
from halfboard.bus.in_process import in_process
from halfboard.runtime.readiness import readiness
from halfboard.runtime.settings import Settings
from halfboard.runtime.webserver import listen, local_url
from halfboard_cli.hosting.data_dir import claim
from halfboard_cli.hosting.private_nats import PrivateNats
from halfboard_cli.hosting.process import run_until_stopped, service_named


def run_in_one_process(settings: Settings, behind_gateway: Sequence[str]) -> None:
    # Check for nats-server, the data directory and the port before starting anything.
    nats = PrivateNats(settings.data_dir)
    with claim(settings.data_dir), listen(settings.host, settings.port) as listener:
        run_until_stopped(_all_services(settings, behind_gateway, nats, listener), settings)


@asynccontextmanager
async def _all_services(
    settings: Settings, behind_gateway: Sequence[str], nats: PrivateNats, listener: socket.socket
) -> AsyncIterator[None]:
    url = local_url(listener)
    async with AsyncExitStack() as stack:
        stack.enter_context(in_process.switched_on())
        nats_url = await stack.enter_async_context(nats.running())
        settings = settings.model_copy(update={"nats_url": SecretStr(nats_url), "gateway_url": url})
        for name in behind_gateway:
            await stack.enter_async_context(service_named(name, settings))
        await stack.enter_async_context(halfboard_gateway.service.running(settings, listener))
        await readiness.wait()
        typer.echo(f"Halfboard is ready at {url}")
        yield
