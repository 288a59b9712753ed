"""What goes wrong, and how it is put right. Each fault lasts for the length of its block."""

import asyncio
import os
import random
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from bench.hosts import network
from bench.hosts.host import Host
from halfboard.bus.connection import Bus
from halfboard.refusal import Unavailable
from halfboard.runtime.errors import OperatorError
from halfboard.stores.games import GAMES
from halfboard_cli.hosts.fleet import Fleet

KINDS = (
    *("kill", "kill_primary", "power_cut", "power_cut_all", "empty_disk", "file_cut_short"),
    *("partition", "partition_one_way", "partition_leader"),
)
MENDING_SECONDS = 40
"""After this the operator takes a machine whose NATS is not healthy for broken."""


class Faults:
    def __init__(self, fleet: Fleet, hosts: list[Host], bus: Bus, rng: random.Random) -> None:
        self._fleet, self._hosts, self._bus, self._rng = fleet, hosts, bus, rng
        self.victim = ""

    @asynccontextmanager
    async def kill(self, host: Host | None = None) -> AsyncIterator[None]:
        host = self._choose(host)
        await host.crash()
        yield
        host.boot()

    @asynccontextmanager
    async def kill_primary(self) -> AsyncIterator[None]:
        async with self.kill(await self._primary()):
            yield

    @asynccontextmanager
    async def power_cut(self) -> AsyncIterator[None]:
        host = self._choose()
        await self._cut_power([host])
        yield
        host.boot()

    @asynccontextmanager
    async def power_cut_all(self) -> AsyncIterator[None]:
        self.victim = "all"
        await self._cut_power(self._hosts)
        for host in self._hosts:
            host.boot()
        yield

    @asynccontextmanager
    async def empty_disk(self) -> AsyncIterator[None]:
        host = self._choose()
        await self._cut_power([host], is_replaced=True)
        yield
        host.boot()
        await self._replace(host)

    @asynccontextmanager
    async def file_cut_short(self) -> AsyncIterator[None]:
        """One of NATS's: a block of a games' stream or of a Raft log, or a snapshot."""
        host = self._choose()
        # A clean stop is the worse case: it empties the Raft logs, which could mend a stream.
        if self._rng.random() < 0.5:
            await host.stop_nats()
        await self._cut_power([host])
        patterns = (
            "$G/streams/GAMES_*/msgs/*.blk",
            "$SYS/_js_/*/msgs/*.blk",
            "$SYS/_js_/*/snapshots/*",
        )
        store = host.disk.folder / "nats/jetstream"
        kinds = [sorted(f for f in store.glob(it) if f.stat().st_size) for it in patterns]
        file = self._rng.choice(self._rng.choice([files for files in kinds if files]))
        size = self._rng.randrange(file.stat().st_size)
        self.victim += f", {file.relative_to(store)} from {file.stat().st_size} to {size}"
        os.truncate(file, size)
        yield
        host.boot()
        for _ in range(MENDING_SECONDS):
            if (await host.health())["nats"]:
                return
            await asyncio.sleep(1)
        self.victim += ", and then replaced"
        await self._replace(host)

    @asynccontextmanager
    async def partition(
        self, host: Host | None = None, directions: tuple[str, ...] = ("incoming", "outgoing")
    ) -> AsyncIterator[None]:
        """Players still reach the machine."""
        name = self._choose(host).name
        others = [other for other in network.ADDRESSES if other != name]
        network.drop(name, **{"incoming": [], "outgoing": []} | dict.fromkeys(directions, others))
        yield
        network.heal(name)

    @asynccontextmanager
    async def partition_one_way(self) -> AsyncIterator[None]:
        async with self.partition(None, (self._rng.choice(["incoming", "outgoing"]),)):
            yield

    @asynccontextmanager
    async def partition_leader(self) -> AsyncIterator[None]:
        async with self.partition(await self._leader()):
            yield

    def _choose(self, host: Host | None = None) -> Host:
        drawn = self._rng.choice(self._hosts)  # in any case, so that a seed gives the same run
        self.victim = (host or drawn).name
        return host or drawn

    async def _replace(self, host: Host) -> None:
        while True:
            try:
                return await self._fleet.replace(host.name)
            except OperatorError as error:  # as the operator would, until the others are well
                self._fleet.say(str(error))
            await asyncio.sleep(2)

    async def _cut_power(self, hosts: list[Host], *, is_replaced: bool = False) -> None:
        for host in hosts:
            host.lose_power()
        await asyncio.gather(*(host.crash() for host in hosts))
        await asyncio.gather(*(host.recover_disk(is_replaced=is_replaced) for host in hosts))

    async def _leader(self) -> Host:
        """Return the machine that leads most of the games' streams."""
        while True:
            with suppress(Unavailable):
                names = [
                    (await self._bus.stream_info(it.name)).cluster.leader for it in GAMES.parts
                ]
                return max(self._hosts, key=lambda host: names.count(host.name))
            await asyncio.sleep(0.5)

    async def _primary(self) -> Host:
        while True:
            key = "etcdctl", "get", "/service/halfboard/leader", "--print-value-only"
            with suppress(OperatorError):
                return self._fleet.named((await self._hosts[0].ask("etcd", *key)).strip())
            await asyncio.sleep(0.5)
