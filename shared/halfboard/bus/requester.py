"""Request and reply over NATS.

nats-py's `request` makes a random inbox and a timer for each call. Every move makes two calls, so
this uses a counter and one shared timer instead.
"""

import asyncio
import itertools
import time
from typing import Self

import nats.errors
from nats.aio.client import Client
from nats.aio.msg import Msg
from nats.js.api import Header

from halfboard.bus.subscriptions import subscribe
from halfboard.refusal import Unavailable

REQUEST_TIMEOUT = 3.0
REPEAT_SECONDS = 0.25
SWEEP_SECONDS = 0.1

_NO_RESPONDERS = "503"


class PendingReply:
    """A reply that is being waited for. Whoever learns the answer first may resolve it."""

    __slots__ = ("give_up_at", "reply")

    def __init__(self) -> None:
        self.reply: asyncio.Future[bytes | None] | None = None
        self.give_up_at = 0.0

    @property
    def is_waiting(self) -> bool:
        return self.reply is not None and not self.reply.done()

    def resolve(self, payload: bytes | None) -> None:
        """None tells the caller that no reply will come."""
        if self.reply is not None and not self.reply.done():
            self.reply.set_result(payload)


class Requester:
    def __init__(self, client: Client) -> None:
        self._client = client
        self._loop = asyncio.get_running_loop()
        self._inbox = client.new_inbox()
        self._numbers = itertools.count()
        self._pending: dict[str, PendingReply] = {}
        self._is_sweeping = False

    @classmethod
    async def open(cls, client: Client) -> Self:
        requester = cls(client)
        await subscribe(client, f"{requester._inbox}.*", requester._receive)
        return requester

    async def ask(
        self,
        subject: str,
        payload: bytes,
        timeout_seconds: float = REQUEST_TIMEOUT,
        headers: dict[str, str] | None = None,
        pending: PendingReply | None = None,
        *,
        is_repeated: bool = False,
    ) -> bytes:
        """Return the reply, or raise `Unavailable`. A repeated request is sent until it has one."""
        # While disconnected, the client buffers a write and sends it on reconnecting, when it is
        # stale.
        if not self._client.is_connected:
            raise Unavailable
        inbox = f"{self._inbox}.{next(self._numbers)}"
        pending = self._pending[inbox] = pending or PendingReply()
        pending.reply = self._loop.create_future()
        pending.give_up_at = time.monotonic() + timeout_seconds
        if not self._is_sweeping:
            self._sweep()
        try:
            await self._client.publish(subject, payload, inbox, headers)
            while is_repeated and (await asyncio.wait([pending.reply], timeout=REPEAT_SECONDS))[1]:
                if self._client.is_connected:
                    await self._client.publish(subject, payload, inbox, headers)
            reply = await pending.reply
        except nats.errors.Error as error:
            raise Unavailable from error
        finally:
            del self._pending[inbox]
        if reply is None:
            raise Unavailable
        return reply

    def fail_all(self) -> None:
        """Replies are lost with the connection, so callers should retry and not wait."""
        for pending in self._pending.values():
            pending.resolve(None)

    def _receive(self, message: Msg) -> None:
        if pending := self._pending.get(message.subject):
            is_unheard = message.headers and message.headers.get(Header.STATUS) == _NO_RESPONDERS
            pending.resolve(None if is_unheard else message.data)

    def _sweep(self) -> None:
        now = time.monotonic()
        for pending in self._pending.values():
            if pending.give_up_at <= now:
                pending.resolve(None)
        self._is_sweeping = bool(self._pending)
        if self._is_sweeping:
            self._loop.call_later(SWEEP_SECONDS, self._sweep)
