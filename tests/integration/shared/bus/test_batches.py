import asyncio
import random
from contextlib import asynccontextmanager

from halfboard.bus.batches import read_batches
from halfboard.bus.connection import connect
from halfboard.runtime.settings import Settings
from testkit.infrastructure import nats_cluster


async def write(bus, subjects):
    sequences = []
    for start in range(0, len(subjects), 500):
        stores = (bus.store(each, b"x" * 200, after=None) for each in subjects[start : start + 500])
        sequences += await asyncio.gather(*stores)
    return sequences


async def read(bus, subject="test.>", **span):
    batches = read_batches(bus, "TEST", subject, **span)
    return [message.seq async for batch in batches for message in batch]


@asynccontextmanager
async def replicated_stream(directory):
    """Yield a bus on the stream's leader, and a follower that leads nothing."""
    with nats_cluster(directory) as servers:
        async with connect(Settings(nats_url=servers[0].url, nats_replicas=3), "test") as bus:
            await bus.declare_stream("TEST", "test.>")
            leader = (await bus.stream_info("TEST")).cluster.leader
        url = next(server.url for server in servers if server.name == leader)
        followers = [server for server in servers if server.name != leader]
        follower = min(followers, key=lambda it: "Self is new JetStream" in it.log.read_text())
        async with connect(Settings(nats_url=url, nats_replicas=3), "test") as bus:
            yield bus, follower


async def test_a_cluster_is_read_whole_while_a_replica_is_down_or_behind(tmp_path):
    async with replicated_stream(tmp_path) as (bus, follower):
        subjects = random.Random(1).choices(["test.a", "test.b"], [99, 1], k=8000)
        written = await write(bus, subjects[:100])
        follower.kill()
        for _ in range(12):
            assert await read(bus) == written
        written += await write(bus, subjects[100:])
        rare = [at for at, subject in zip(written, subjects, strict=True) if subject == "test.b"]

        follower.start()
        for _ in range(12):
            assert await read(bus, "test.b") == rare
            await asyncio.sleep(0.05)
        assert await read(bus) == written
        assert await read(bus, "test.b", first=rare[3], last=rare[9]) == rare[3:10]
        assert await read(bus, "test.none") == []


async def test_subjects_are_listed_past_the_first_page(bus):
    await bus.declare_stream("TEST", "test.>", storage="memory")
    for number in range(100_000):
        await bus.client.publish(f"test.{number}", b"")
        if number % 2000 == 0:  # so that the server keeps up
            await write(bus, ["test.last"])
    await write(bus, ["test.last"])
    assert len(await bus.subjects("TEST", "test.>")) == 100_001
