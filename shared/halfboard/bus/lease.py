"""A lock among processes, which a holder that dies gives up by itself."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from halfboard.bus.connection import Bus, Conflict
from halfboard.runtime.tasks import task_group

STREAM = "LEASES"
LEASE_SECONDS = 10

_HELD = b'{"format":1}'


@asynccontextmanager
async def holding(bus: Bus, name: str) -> AsyncIterator[None]:
    """Wait for the lease. If it cannot be renewed, the block is cancelled and this raises."""
    await bus.declare_stream(STREAM, "lease.>", max_msgs_per_subject=1, max_age=LEASE_SECONDS)
    subject, sequence = f"lease.{name}", 0
    while not sequence:
        with suppress(Conflict):
            sequence = await bus.store(subject, _HELD, after=0)
        await asyncio.sleep(0 if sequence else 0.2)

    async def renew(last: int) -> None:
        while True:
            await asyncio.sleep(LEASE_SECONDS / 5)
            last = await bus.store(subject, _HELD, after=last)

    async with task_group() as group:
        renewal = group.create_task(renew(sequence))
        yield
        renewal.cancel()
    await bus.purge(STREAM, subject)
