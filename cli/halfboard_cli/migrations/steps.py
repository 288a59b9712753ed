"""Bringing an installation up to this release, or setting up a new one.

Every step is safe to repeat, and is counted only once it has finished. So a migration can be killed
at any point, and run again.
"""

import asyncio

from halfboard.bus import lease
from halfboard.stores.feature import Backend
from halfboard_cli.features import SCHEMAS, STREAMS
from halfboard_cli.hosting.marks import MIGRATED, steps_taken
from halfboard_cli.migrations import archive, followers, nameless_log


async def declare_streams(backend: Backend) -> None:
    await asyncio.gather(*(stream.declare(backend.bus) for stream in STREAMS))


STEPS = (
    nameless_log.run,  # 1
    declare_streams,  # 2
    followers.run,  # 3
    archive.run,  # 4
)


async def take_steps(backend: Backend, *, from_the_start: bool = False) -> None:
    """Raises `OperatorError`, and changes nothing, if the data is a later release's."""
    bus = backend.bus
    await steps_taken(bus)
    for stream in (lease.LEASES, MIGRATED):
        await stream.declare(bus)
    async with lease.holding(bus, "log"):
        await backend.database.upgrade(*SCHEMAS)
        taken = 0 if from_the_start else await steps_taken(bus)
        for number, step in enumerate(STEPS[taken:], taken + 1):
            await step(backend)
            await MIGRATED.put(bus, "steps", number)
        # An operator may have asked for more replicas.
        await declare_streams(backend)
