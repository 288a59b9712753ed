"""A lock among processes, which a holder that dies gives up by itself."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from halfboard.bus.connection import Bus, Conflict
from halfboard.bus.streams import Stream
from halfboard.refusal import Unavailable
from halfboard.runtime.tasks import task_group

LEASE_SECONDS = 10
RETRY_SECONDS = 0.05
LEASES = Stream("LEASES", "lease", max_msgs_per_subject=1, max_age=LEASE_SECONDS)

_HELD = b'{"format":1}'


class LeaseLost(Unavailable):
    def __str__(self) -> str:
        return "This process was held up for so long that its lock in NATS ran out. Try again."


@asynccontextmanager
async def holding(bus: Bus, name: str) -> AsyncIterator[None]:
    """Wait for the lease. If it cannot be renewed, the block is cancelled and this raises."""
    subject, sequence = f"lease.{name}", 0
    while not sequence:
        with suppress(Conflict):
            sequence = await bus.store(subject, _HELD, after=0)
        await asyncio.sleep(0 if sequence else RETRY_SECONDS)

    async def renew(last: int) -> None:
        while True:
            await asyncio.sleep(LEASE_SECONDS / 5)
            try:
                last = await bus.store(subject, _HELD, after=last)
            except Conflict:
                raise LeaseLost from None

    is_held = True
    try:
        async with task_group() as group:
            renewal = group.create_task(renew(sequence))
            yield
            renewal.cancel()
    except Unavailable:  # it may be someone else's by now, and otherwise runs out by itself
        is_held = False
        raise
    finally:
        if is_held:
            with suppress(Unavailable):
                await bus.purge(LEASES.name, subject)
