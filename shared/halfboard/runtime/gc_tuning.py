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
BLOCKS_A_TASK = 200
"""What a socket and its game need for each of the socket's tasks, with some to spare."""

_NEVER = 2**30


async def run_tuned_gc() -> NoReturn:
    """Collect young objects often, and the whole heap only if it grows more than its load explains.

    Closed sockets and finished games leave no cycles, so under steady play that never happens.
    """
    gc.freeze()
    gc.set_threshold(20_000, 1, _NEVER)
    most_needed = sys.getallocatedblocks()
    while True:
        for _ in range(YOUNG_ROUNDS):
            await asyncio.sleep(YOUNG_SECONDS)
            gc.collect(1)
        excess = sys.getallocatedblocks() - GROWTH * most_needed
        if excess > 0 and excess > BLOCKS_A_TASK * len(asyncio.all_tasks()):
            gc.collect()
            most_needed = max(most_needed, sys.getallocatedblocks())
