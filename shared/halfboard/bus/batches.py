"""Reading many of a stream's messages, and never fewer than it holds.

A consumer is the quick way. But a cluster puts it on any of the stream's replicas, and that one may
be behind or down. So a replicated stream is read from its leader, by many requests at a time.
"""

import asyncio
from collections.abc import AsyncGenerator
from contextlib import aclosing, suppress

import msgspec
from nats.aio.msg import Msg
from nats.js import api

from halfboard.bus.connection import Bus, StreamMessage
from halfboard.refusal import Unavailable

BATCH_MESSAGES = 500
BATCH_SECONDS = 10
ABANDONED_SECONDS = 120
REQUESTS_AT_ONCE = 200

_NO_MORE = ("404", "408")
_REQUEST = msgspec.json.encode({"batch": BATCH_MESSAGES, "no_wait": True})

Batches = AsyncGenerator[list[StreamMessage], None]


async def read_batches(
    bus: Bus, stream: str, subject: str, *, first: int = 1, last: int | None = None
) -> Batches:
    """Yield the messages from sequence `first` until `last` is passed, or else until the end.

    Raises `Unavailable` rather than miss any. Close it with `aclosing` if it is left early.
    """
    info = await bus.stream_info(stream)
    read = _consume if info and info.config.num_replicas == 1 else _ask_leader
    async with aclosing(read(bus, stream, subject, first, last)) as batches:
        async for batch in batches:
            yield batch


async def _ask_leader(bus: Bus, stream: str, subject: str, first: int, last: int | None) -> Batches:
    # A message that is replaced meanwhile moves to the end, so the end is asked for again.
    while (end := last or await _last_sequence(bus, stream, subject)) >= first:
        parts: list[StreamMessage | range] = [range(first, end + 1)]
        while parts:
            parts = await _search(bus, stream, subject, parts, is_end_kept=last is not None)
            batch = []
            for part in parts:
                if isinstance(part, range):
                    break
                batch.append(part)
            del parts[: len(batch)]
            if batch:
                yield batch
        first = end + 1


async def _last_sequence(bus: Bus, stream: str, subject: str) -> int:
    message = await bus.last(stream, subject)
    return message.seq if message else 0


async def _search(
    bus: Bus, stream: str, subject: str, parts: list[StreamMessage | range], *, is_end_kept: bool
) -> list[StreamMessage | range]:
    """Replace the first unread ranges, each by its first message and the halves of its rest.

    Halving doubles the requests under way each round, however thinly the subject is spread.
    """
    unread = [part for part in parts if isinstance(part, range)][:REQUESTS_AT_ONCE]
    answers = await asyncio.gather(
        *(bus.get(stream, next_by_subj=subject, seq=part.start) for part in unread)
    )
    # The last message matches, so whoever finds none is a deposed leader that lacks it.
    if is_end_kept and None in answers:
        raise Unavailable
    found = dict(zip(unread, answers, strict=True))
    searched: list[StreamMessage | range] = []
    for part in parts:
        if not isinstance(part, range) or part not in found:
            searched.append(part)
        elif (message := found[part]) and message.seq in part:
            rest = range(message.seq + 1, part.stop)
            searched += [message, *filter(None, (rest[: len(rest) // 2], rest[len(rest) // 2 :]))]
    return searched


async def _consume(bus: Bus, stream: str, subject: str, first: int, last: int | None) -> Batches:
    config = api.ConsumerConfig(
        filter_subject=subject,
        deliver_policy=api.DeliverPolicy.BY_START_SEQUENCE,
        opt_start_seq=first,
        ack_policy=api.AckPolicy.NONE,
        inactive_threshold=ABANDONED_SECONDS,
        mem_storage=True,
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
                yield [
                    StreamMessage(each.metadata.sequence.stream, each.subject, each.data)
                    for each in batch
                ]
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
