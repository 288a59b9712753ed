"""Mending a queue whose consumer has got ahead of its stream.

NATS can reset an empty stream's sequence and leave the consumer's as it was, as when 2.10 reopens
a folder of 2.9 (nats-server issue 6611). New jobs then pass for done, and are never delivered.
"""

import asyncio
from contextlib import suppress

import nats.js.errors
import structlog
from nats.js import api

from halfboard.bus import lease
from halfboard.bus.connection import Bus

ACK_SECONDS = 0.5
"""An acknowledged job is gone from its stream by then."""
KEEPER_SECONDS = 3600

log = structlog.get_logger()


async def mend_consumer(bus: Bus, stream: str, durable: str) -> None:
    if not await _is_ahead(bus, stream, durable):
        return
    async with lease.holding(bus, f"mending-{stream}"):
        if await _is_ahead(bus, stream, durable):
            log.warning("a queue had lost its place, and starts again", queue=stream.lower())
            with bus.reachable():
                await _recreate(bus, stream, durable)


async def _is_ahead(bus: Bus, stream: str, durable: str) -> bool:
    with bus.reachable():
        consumer = await bus.jetstream.consumer_info(stream, durable)
        state = (await bus.jetstream.stream_info(stream)).state
        if consumer.delivered and consumer.delivered.stream_seq > state.last_seq:
            return True
        # New jobs may have hidden the gap, but the first of them then lie among those done.
        done = consumer.ack_floor.stream_seq if consumer.ack_floor else 0
        if state.consumer_count > 1 or not state.messages or state.first_seq > done:
            return False
        await asyncio.sleep(ACK_SECONDS)
        return (await bus.jetstream.stream_info(stream)).state.first_seq == state.first_seq


async def _recreate(bus: Bus, stream: str, durable: str) -> None:
    jetstream, keeper = bus.jetstream, f"{durable}-keeper"
    config = (await jetstream.consumer_info(stream, durable)).config
    if (await jetstream.stream_info(stream)).config.retention == api.RetentionPolicy.INTEREST:
        # Such a stream drops whatever no consumer waits for.
        await jetstream.add_consumer(
            stream,
            config.evolve(name=keeper, durable_name=keeper, inactive_threshold=KEEPER_SECONDS),
        )
    await jetstream.delete_consumer(stream, durable)
    await jetstream.add_consumer(stream, config)
    with suppress(nats.js.errors.NotFoundError):
        await jetstream.delete_consumer(stream, keeper)
