"""Mending a queue whose consumer has got ahead of its stream.

NATS can reset an empty stream's sequence and leave the consumer's as it was, as when 2.10 reopens
a folder of 2.9 (nats-server issue 6611). New jobs then pass for done, and are never delivered.
"""

import asyncio

import structlog

from halfboard.bus import lease
from halfboard.bus.connection import Bus

ACK_SECONDS = 0.5
"""An acknowledged job is gone from its stream by then."""

log = structlog.get_logger()


async def mend_consumer(bus: Bus, stream: str, durable: str) -> None:
    if not await _is_ahead(bus, stream, durable):
        return
    async with lease.holding(bus, f"mending-{stream}"):
        if await _is_ahead(bus, stream, durable):
            log.warning("a queue had lost its place, and starts again", queue=stream.lower())
            with bus.reachable():
                config = (await bus.jetstream.consumer_info(stream, durable)).config
                await bus.jetstream.delete_consumer(stream, durable)
                await bus.jetstream.add_consumer(stream, config)


async def _is_ahead(bus: Bus, stream: str, durable: str) -> bool:
    with bus.reachable():
        consumer = await bus.jetstream.consumer_info(stream, durable)
        state = (await bus.jetstream.stream_info(stream)).state
        if consumer.delivered and consumer.delivered.stream_seq > state.last_seq:
            return True
        # New jobs may have hidden the gap, but the first of them then lie among those done.
        done = consumer.ack_floor.stream_seq if consumer.ack_floor else 0
        if not state.messages or state.first_seq > done:
            return False
        await asyncio.sleep(ACK_SECONDS)
        return (await bus.jetstream.stream_info(stream)).state.first_seq == state.first_seq
