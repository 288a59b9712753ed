"""An installation on three namespaces, set up by the operator's own commands, with its players."""

import asyncio
import ssl
import sys
import time
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass
from pathlib import Path

import httpx

from bench.hosts import network, warm_start
from bench.hosts.balancer import Balancer
from bench.hosts.containers import CHECKOUT
from bench.hosts.host import Host, Programs
from halfboard.bus.connection import Bus, connect
from halfboard.runtime.settings import Settings
from halfboard.runtime.tasks import Tasks
from halfboard_cli.hosts.configuration import configuration_of
from halfboard_cli.hosts.credentials import make_credentials
from halfboard_cli.hosts.fleet import Fleet
from halfboard_cli.hosts.inventory import Inventory

SETTINGS = {"rate_limits": False, "analysis_workers": 0}
"""All players have one address, and the three machines share their cores."""


def say(line: str) -> None:
    sys.stderr.write(f"{time.strftime('%H:%M:%S')} {line}\n")


@dataclass(frozen=True)
class Site:
    fleet: Fleet
    hosts: list[Host]
    programs: Programs
    balancer: Balancer
    scratch: Path
    exits: AsyncExitStack

    async def connect(self, name: str) -> Bus:
        secrets = self.fleet.inventory.secrets
        settings = Settings(
            nats_url=f"tls://{network.ADDRESSES[name]}:4222",
            nats_token=(secrets / "nats.password").read_text(),
            nats_ca=secrets / "authority.pem",
            nats_replicas=3,
        )
        return await self.exits.enter_async_context(connect(settings, "audit"))


@asynccontextmanager
async def empty_site(scratch: Path) -> AsyncIterator[Site]:
    network.set_up()
    # In memory, since three machines that share one disk would wait for each other's syncs.
    network.run("mount", "--mkdir", "-t", "tmpfs", "tmpfs", scratch / "disks")
    inventory = Inventory("chess.test", network.ADDRESSES, settings=SETTINGS, folder=str(scratch))
    make_credentials(inventory)
    forker = scratch / "forker"
    await asyncio.create_subprocess_exec(sys.executable, "-m", warm_start.__name__, forker)
    while not forker.exists():
        await asyncio.sleep(0.1)
    programs = Programs()
    hosts = [
        Host(name, configuration_of(inventory, name, CHECKOUT), programs, scratch)
        for name in inventory.machines
    ]
    tls = ssl.create_default_context(cafile=inventory.secrets / "authority.pem")
    limits = httpx.Limits(max_connections=None)
    async with (
        httpx.AsyncClient(verify=tls, trust_env=False, timeout=10, limits=limits) as http,
        Tasks() as tasks,
        AsyncExitStack() as exits,
    ):
        balancer = Balancer(http, tls)
        for address in balancer.statuses:
            tasks.spawn(balancer.keep_checking(address))
        try:
            yield Site(
                Fleet(inventory, hosts, programs, say), hosts, programs, balancer, scratch, exits
            )
        finally:
            await exits.aclose()
            await asyncio.gather(*(host.crash() for host in hosts))
