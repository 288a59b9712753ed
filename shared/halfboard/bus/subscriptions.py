"""Subscribing to a subject with a plain function."""

from collections.abc import Awaitable, Callable
from contextlib import suppress

import nats.errors
import structlog
from nats.aio.client import Client
from nats.aio.msg import Msg

Receive = Callable[[Msg], None]
Unsubscribe = Callable[[], Awaitable[None]]

log = structlog.get_logger()


async def subscribe(client: Client, subject: str, receive: Receive, queue: str = "") -> Unsubscribe:
    """Call `receive` with each message, in order. Subscribers that share a `queue` take turns."""

    async def deliver(message: Msg) -> None:
        try:
            receive(message)
        except Exception:  # the client would report it as a fault of the connection
            log.exception("message not handled")

    subscription = await client.subscribe(subject, queue, cb=deliver)

    async def unsubscribe() -> None:
        with suppress(nats.errors.Error):
            await subscription.unsubscribe()

    return unsubscribe
