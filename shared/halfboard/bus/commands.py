"""Sending a command to the worker that owns its game, with retries during a failover."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress

import structlog
from msgspec import UNSET, UnsetType

from halfboard.bus.connection import Bus
from halfboard.bus.contracts import EXECUTE, CommandRequest
from halfboard.bus.requester import PendingReply
from halfboard.bus.subscriptions import Unsubscribe
from halfboard.game.commands import Command
from halfboard.game.ids import partition_of
from halfboard.refusal import Refusal, Unavailable
from halfboard.runtime.tasks import Tasks
from halfboard.runtime.time import now_ms

ATTEMPT_SECONDS = 3
"""Shorter than a worker's lease, so that a request expires before another worker takes over."""
GIVE_UP_SECONDS = 10
PAUSE_SECONDS = 0.1

Execute = Callable[[CommandRequest], Awaitable[tuple[int, bool]]]
"""Returns the game's version, and whether the command made a new entry."""

log = structlog.get_logger()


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
        local = bus.neighbours.partitions.get(shard) if bus.neighbours else None
        request = CommandRequest(
            game_id,
            command,
            command_id,
            now_ms() + ATTEMPT_SECONDS * 1000,
            bool(pending and not local),
        )
        try:
            if local:
                return await local(request)
            return await EXECUTE.call(
                bus, request, shard=shard, timeout_seconds=ATTEMPT_SECONDS, pending=pending
            )
        except Unavailable:
            if time.monotonic() > give_up_at:
                raise
        await asyncio.sleep(PAUSE_SECONDS)


async def serve(bus: Bus, tasks: Tasks, partition: int, execute: Execute) -> Unsubscribe:
    """Take the commands for a partition's games."""

    async def reply(request: CommandRequest) -> int | UnsetType:
        version, is_new = await execute(request)
        return UNSET if is_new and request.follows_log else version

    async def finish(request: CommandRequest) -> None:
        with suppress(Refusal):
            await execute(request)

    async def call(request: CommandRequest) -> int:
        try:
            return (await execute(request))[0]
        except asyncio.CancelledError:
            # The caller has gone, but the worker must learn whether its append was stored.
            tasks.spawn(finish(request))
            raise
        except Refusal:
            raise
        except Exception as error:
            log.exception("command failed", game=request.game, command=request.id)
            raise Unavailable from error

    async def stop() -> None:
        nearby.pop(partition, None)
        await unsubscribe()

    unsubscribe = await EXECUTE.serve(bus, tasks, reply, shard=partition)
    nearby = bus.neighbours.partitions if bus.neighbours else {}
    nearby[partition] = call
    return stop
