"""Requests and their replies.

The client's own `request` draws a random inbox and sets a timer for every call. Every move makes
two calls, and this does them for a fraction of that.
"""

import asyncio
import itertools
import time
from typing import Self

import nats.errors

from halfboard.bus.direct import Delivery, DirectClient
from halfboard.refusal import Unavailable

REQUEST_TIMEOUT = 3.0
SWEEP_SECONDS = 0.1

_NO_RESPONDERS = b"NATS/1.0 503"


class Line:
    """A caller's wait for a reply, which can be ended by whoever learns the answer first."""

    __slots__ = ("give_up_at", "reply")

    def __init__(self) -> None:
        self.reply: asyncio.Future[bytes | None] | None = None
        self.give_up_at = 0.0

    def put_through(self, payload: bytes | None) -> None:
        """None tells the caller that no reply will come."""
        if self.reply is not None and not self.reply.done():
            self.reply.set_result(payload)


class Switchboard:
    def __init__(self, client: DirectClient) -> None:
        self._client = client
        self._loop = asyncio.get_running_loop()
        self._inbox = client.new_inbox()
        self._numbers = itertools.count()
        self._lines: dict[str, Line] = {}
        self._is_sweeping = False

    @classmethod
    async def open(cls, client: DirectClient) -> Self:
        switchboard = cls(client)
        await client.subscribe_directly(f"{switchboard._inbox}.*", switchboard._receive)
        return switchboard

    async def ask(
        self,
        subject: str,
        payload: bytes,
        patience: float = REQUEST_TIMEOUT,
        headers: dict[str, str] | None = None,
        line: Line | None = None,
    ) -> bytes:
        """Return the reply, or raise `Unavailable`."""
        # The client would hold a write back and send it on reconnecting, long after its time.
        if not self._client.is_connected:
            raise Unavailable
        inbox = f"{self._inbox}.{next(self._numbers)}"
        line = self._lines[inbox] = line or Line()
        line.reply = self._loop.create_future()
        line.give_up_at = time.monotonic() + patience
        if not self._is_sweeping:
            self._sweep()
        try:
            await self._client.publish(subject, payload, inbox, headers)
            reply = await line.reply
        except nats.errors.Error as error:
            raise Unavailable from error
        finally:
            del self._lines[inbox]
        if reply is None:
            raise Unavailable
        return reply

    def _receive(self, message: Delivery) -> None:
        if line := self._lines.get(message.subject.decode()):
            is_unheard = message.headers and message.headers.startswith(_NO_RESPONDERS)
            line.put_through(None if is_unheard else message.data)

    def _sweep(self) -> None:
        now = time.monotonic()
        for line in self._lines.values():
            if line.give_up_at <= now:
                line.put_through(None)
        self._is_sweeping = bool(self._lines)
        if self._is_sweeping:
            self._loop.call_later(SWEEP_SECONDS, self._sweep)
