"""Messages handed over as they are read.

nats-py gives every subscription a queue and a task, and parses every header: a tenth of the cost
of a move. Going round that takes two of its private names, so `pyproject.toml` pins its version.
"""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress

import nats.errors
import structlog
from msgspec import Struct
from nats.aio.client import Client

log = structlog.get_logger()


class Delivery(Struct, gc=False):
    subject: bytes
    reply: bytes
    data: bytes
    headers: bytes | None


Receive = Callable[[Delivery], None]
Unsubscribe = Callable[[], Awaitable[None]]


class DirectClient(Client):
    def __init__(self) -> None:
        super().__init__()
        self._receivers: dict[int, Receive] = {}

    async def subscribe_directly(
        self, subject: str, receive: Receive, queue: str = ""
    ) -> Unsubscribe:
        """Nothing else is read while `receive` runs."""
        sid = self._sid + 1
        self._receivers[sid] = receive
        try:
            # With a future it makes no iterator, whose cycle would outlive the subscription.
            subscription = await self.subscribe(subject, queue, future=asyncio.Future())
        except BaseException:
            del self._receivers[sid]
            raise

        async def unsubscribe() -> None:
            self._receivers.pop(sid, None)
            with suppress(nats.errors.Error):
                await subscription.unsubscribe()

        return unsubscribe

    async def _process_msg(
        self, sid: int, subject: bytes, reply: bytes, data: bytes, headers: bytes
    ) -> None:
        receive = self._receivers.get(sid)
        if receive is None:
            await super()._process_msg(sid, subject, reply, data, headers)
            return
        try:
            receive(Delivery(subject, reply, data, headers))
        except Exception:  # it would end the connection's reading
            log.exception("message not handled")
