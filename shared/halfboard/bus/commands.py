"""Sending a command to the worker that owns its game, with retries during a failover."""

import asyncio
import time

from halfboard.bus.connection import Bus
from halfboard.bus.contracts import EXECUTE, CommandRequest
from halfboard.bus.requester import PendingReply
from halfboard.game.commands import Command
from halfboard.game.ids import partition_of
from halfboard.refusal import Unavailable
from halfboard.runtime.time import now_ms

ATTEMPT_SECONDS = 3
"""Shorter than a worker's lease, so that a request expires before another worker takes over."""
GIVE_UP_SECONDS = 10
PAUSE_SECONDS = 0.1


async def send(
    bus: Bus,
    game_id: str,
    command: Command,
    command_id: str | None = None,
    pending: PendingReply | None = None,
) -> int:
    """Return the game's version once the command is stored, or raise `Refusal`.

    A command with no id must be safe to repeat. With `pending`, the worker does not reply to a
    command that makes an entry: the caller follows the log, and calls `EXECUTE.resolve` when the
    entry arrives.
    """
    give_up_at = time.monotonic() + GIVE_UP_SECONDS
    shard = partition_of(game_id)
    while True:
        request = CommandRequest(
            game_id, command, command_id, now_ms() + ATTEMPT_SECONDS * 1000, pending is not None
        )
        try:
            return await EXECUTE.call(
                bus, request, shard=shard, timeout_seconds=ATTEMPT_SECONDS, pending=pending
            )
        except Unavailable:
            if time.monotonic() > give_up_at:
                raise
        await asyncio.sleep(PAUSE_SECONDS)
