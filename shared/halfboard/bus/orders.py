"""Getting a command to whichever worker has its game, through a failover if need be."""

import asyncio
import time

from halfboard.bus.connection import Bus
from halfboard.bus.contracts import EXECUTE, Order
from halfboard.bus.switchboard import Line
from halfboard.game.commands import Command
from halfboard.game.ids import partition_of
from halfboard.refusal import Unavailable
from halfboard.runtime.time import now_ms

TRY_SECONDS = 3
"""Less than a lease, so that an order has expired before another worker can answer its repeat."""
PERSIST_SECONDS = 10
PAUSE_SECONDS = 0.1


async def place(
    bus: Bus, game_id: str, command: Command, order_id: str | None = None, line: Line | None = None
) -> int:
    """Return the game's version once the command is stored, or raise `Refusal`.

    A command with no id must be harmless to repeat. A caller who gives a line spares the worker
    its reply, and must pass the command's entry to `EXECUTE.overhear` as it is stored.
    """
    give_up_at = time.monotonic() + PERSIST_SECONDS
    shard = partition_of(game_id)
    while True:
        order = Order(game_id, command, order_id, now_ms() + TRY_SECONDS * 1000, line is not None)
        try:
            return await EXECUTE.call(bus, order, shard=shard, patience=TRY_SECONDS, line=line)
        except Unavailable:
            if time.monotonic() > give_up_at:
                raise
        await asyncio.sleep(PAUSE_SECONDS)
