"""Every service in one process, on a private NATS server."""

import socket
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager

import typer
from pydantic import SecretStr

import halfboard_game.service
import halfboard_gateway.service
from halfboard.bus.neighbours import Neighbours
from halfboard.runtime.readiness import readiness
from halfboard.runtime.settings import Settings
from halfboard.runtime.webserver import listen, local_url
from halfboard_cli.hosting.data_dir import claim
from halfboard_cli.hosting.private_nats import PrivateNats
from halfboard_cli.hosting.process import run_until_stopped, service_named
from halfboard_cli.operations.installation import migrate


def run_in_one_process(settings: Settings) -> None:
    # Check for nats-server, the data directory and the port before starting anything.
    nats = PrivateNats(settings.data_dir)
    with claim(settings.data_dir), listen(settings.host, settings.port) as listener:
        run_until_stopped(_all_services(settings, nats, listener), settings)


@asynccontextmanager
async def _all_services(
    settings: Settings, nats: PrivateNats, listener: socket.socket
) -> AsyncIterator[None]:
    url = local_url(listener)
    async with AsyncExitStack() as stack:
        nats_url = await stack.enter_async_context(nats.running())
        settings = settings.model_copy(update={"nats_url": SecretStr(nats_url), "gateway_url": url})
        await migrate(settings)
        neighbours = Neighbours()
        for service in (
            halfboard_game.service.running(settings, neighbours),
            *(service_named(it, settings) for it in ("archive", "analysis", "bots", "tournament")),
            halfboard_gateway.service.running(settings, neighbours, listener),
        ):
            await stack.enter_async_context(service)
        await readiness.wait()
        typer.echo(f"Halfboard is ready at {url}")
        yield
