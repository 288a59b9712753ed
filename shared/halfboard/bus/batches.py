"""Reading many of a stream's messages, with one request for each batch."""

import asyncio
from collections.abc import AsyncGenerator
from contextlib import suppress

import msgspec
from nats.aio.msg import Msg
from nats.js import api

from halfboard.bus.connection import Bus
from halfboard.refusal import Unavailable

BATCH_MESSAGES = 500
BATCH_SECONDS = 10
ABANDONED_SECONDS = 120

_NO_MORE = ("404", "408")
_REQUEST = msgspec.json.encode({"batch": BATCH_MESSAGES, "no_wait": True})


async def read_batches(
    bus: Bus, stream: str, subject: str, *, first: int = 1, last: int | None = None
) -> AsyncGenerator[list[Msg], None]:
    """Yield the messages from sequence `first` until `last` is passed, or else until the end.

    Raises `Unavailable` rather than miss any. Close it with `aclosing` if it is left early.
    """
    config = api.ConsumerConfig(
        filter_subject=subject,
        deliver_policy=api.DeliverPolicy.BY_START_SEQUENCE,
        opt_start_seq=first,
        ack_policy=api.AckPolicy.NONE,
        inactive_threshold=ABANDONED_SECONDS,
        mem_storage=True,
        num_replicas=1,
    )
    with bus.reachable():
        consumer = (await bus.jetstream.add_consumer(stream, config)).name
    inbox, received = bus.client.new_inbox(), 0
    arrivals = _Arrivals()
    unsubscribe = await bus.subscribe(inbox, arrivals.add)
    try:
        while not arrivals.status:
            with bus.reachable():
                await bus.client.publish(
                    f"$JS.API.CONSUMER.MSG.NEXT.{stream}.{consumer}", _REQUEST, inbox
                )
                batch = await arrivals.next_batch()
            if batch:
                sequence, received = batch[-1].metadata.sequence, received + len(batch)
                if sequence.consumer != received:
                    raise Unavailable
                yield batch
                if last is not None and sequence.stream >= last:
                    return
        if arrivals.status not in _NO_MORE:
            raise Unavailable
    finally:
        await unsubscribe()
        with suppress(Unavailable), bus.reachable():
            await bus.jetstream.delete_consumer(stream, consumer)


class _Arrivals:
    def __init__(self) -> None:
        self.status: str | None = None
        """What NATS said in place of a message, which ends the reading."""
        self._batch: list[Msg] = []
        self._is_complete = asyncio.Event()

    def add(self, message: Msg) -> None:
        if message.reply:
            self._batch.append(message)
        else:
            self.status = (message.headers or {}).get(api.Header.STATUS, "?")
        if self.status or len(self._batch) == BATCH_MESSAGES:
            self._is_complete.set()

    async def next_batch(self) -> list[Msg]:
        async with asyncio.timeout(BATCH_SECONDS):
            await self._is_complete.wait()
        self._is_complete.clear()
        batch, self._batch = self._batch, []
        return batch
