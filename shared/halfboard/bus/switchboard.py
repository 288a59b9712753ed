"""Requests and their replies.

The client's own `request` draws a random inbox and sets up a waiter for every call. Every move
makes two calls, and this does them for a fraction of that.
"""

import asyncio
import itertools
from typing import Self

import nats.errors
from nats.aio.client import Client
from nats.aio.msg import Msg

_NO_RESPONDERS = "503"


class Switchboard:
    def __init__(self, client: Client) -> None:
        self._client = client
        self._loop = asyncio.get_running_loop()
        self._inbox = client.new_inbox()
        self._numbers = itertools.count()
        self._waiting: dict[str, asyncio.Future[Msg | None]] = {}

    @classmethod
    async def open(cls, client: Client) -> Self:
        switchboard = cls(client)
        await client.subscribe(f"{switchboard._inbox}.*", cb=switchboard._receive)
        return switchboard

    async def ask(
        self, subject: str, payload: bytes, patience: float, headers: dict[str, str] | None = None
    ) -> bytes:
        """Raises what the client's own `request` would."""
        line = f"{self._inbox}.{next(self._numbers)}"
        reply = self._waiting[line] = self._loop.create_future()
        timer = self._loop.call_later(patience, self._put_through, line, None)
        try:
            await self._client.publish(subject, payload, line, headers)
            message = await reply
        finally:
            timer.cancel()
            del self._waiting[line]
        if message is None:
            raise nats.errors.TimeoutError
        if message.headers and message.headers.get("Status") == _NO_RESPONDERS:
            raise nats.errors.NoRespondersError
        return bytes(message.data)

    async def _receive(self, message: Msg) -> None:
        self._put_through(message.subject, message)

    def _put_through(self, line: str, message: Msg | None) -> None:
        reply = self._waiting.get(line)
        if reply and not reply.done():
            reply.set_result(message)
