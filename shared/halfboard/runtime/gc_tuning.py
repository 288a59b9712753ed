"""Tuning the garbage collector so that it seldom pauses play.

By default CPython scans the whole heap after enough allocations, even if as many objects were
freed. With 10,000 sockets each such scan stops the process for a second or two.
"""

import asyncio
import gc
import sys
from typing import NoReturn

YOUNG_SECONDS = 1
YOUNG_ROUNDS = 5
"""Collections of young objects between two checks of the heap's size."""
GROWTH = 1.5

_NEVER = 2**30


async def run_tuned_gc() -> NoReturn:
    """Collect young objects often, and the whole heap only once it outgrows its earlier peak."""
    gc.freeze()
    gc.set_threshold(20_000, 1, _NEVER)
    most_needed = sys.getallocatedblocks()
    while True:
        for _ in range(YOUNG_ROUNDS):
            await asyncio.sleep(YOUNG_SECONDS)
            gc.collect(1)
        if sys.getallocatedblocks() > GROWTH * most_needed:
            gc.collect()
            most_needed = max(most_needed, sys.getallocatedblocks())
