"""Garbage collection that players do not notice.

CPython searches every object whenever enough new ones have come, though as many may have gone.
With 10,000 sockets that stops the process for a second or two, again and again.
"""

import asyncio
import gc
import sys
from typing import NoReturn

YOUNG_SECONDS = 1
YOUNG_ROUNDS = 5
"""Between two looks at the size of the heap."""
GROWTH = 1.5

_NEVER = 2**30


async def collect_gently() -> NoReturn:
    """Search new objects often, and all only when the heap outgrows the most that it has needed."""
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
