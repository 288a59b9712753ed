"""Acting on every entry of a kind of log, whichever process is running and whatever has crashed."""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import suppress

from nats.js.errors import NotFoundError

from halfboard.bus.connection import Bus
from halfboard.bus.queue import Consumer
from halfboard.eventstore.log import Entry, Log, Stored
from halfboard.runtime.tasks import Tasks


async def follow(
    bus: Bus,
    tasks: Tasks,
    log: Log[Entry],
    name: str,
    act: Callable[[str, Entry], Awaitable[float | None]],
) -> None:
    """Start calling `act` with each entry and its log's id, from where `name` last stopped.

    An entry may come twice or out of order. `act` may return the seconds until it comes again.
    """
    consumer = Consumer(bus, log, name, f"{log.prefix}_{name}")
    await consumer.start(tasks, lambda log_id, data: act(log_id, log.decode(data)), at_once=1)


async def unfinished(bus: Bus, log: Log[Entry], name: str) -> AsyncIterator[Stored[Entry]]:
    """Yield every entry from the first that the follower `name` has yet to finish."""
    done = None
    with bus.reachable(), suppress(NotFoundError):  # it has never run
        done = (await bus.jetstream.consumer_info(log.name, name)).ack_floor
    async for stored in log.scan(bus, after=done.stream_seq if done else 0):
        yield stored
