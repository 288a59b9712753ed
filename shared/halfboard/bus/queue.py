"""Durable work queues. A job names a game or a player, and runs at least once."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Literal, Self

import structlog
from nats.aio.msg import Msg
from nats.js import JetStreamContext, api

from halfboard.bus import queue_metrics
from halfboard.bus.connection import Bus, Conflict
from halfboard.bus.stranded_jobs import mend_consumer
from halfboard.refusal import Unavailable
from halfboard.runtime.tasks import Tasks

QueueName = Literal[
    "results",
    "bot_seats",
    "analyse_played",
    "analyse_viewed",
    "analyse_imported",
    "analyse_fairly",
    "erasures",
]
Job = Callable[[str], Awaitable[None]]
PayloadJob = Callable[[str, bytes], Awaitable[None]]

CLAIM_SECONDS = 5
"""How long a job stays with a worker that has gone silent."""
RETRY_SECONDS = 1
MAX_FAILURES = 5
LAG_SECONDS = 10
SET_ASIDE_SECONDS = 3600

EMPTY_PAYLOAD = b'{"format":1}'

log = structlog.get_logger()


class WorkQueue:
    def __init__(self, bus: Bus, name: QueueName, durable: str) -> None:
        self._durable = durable
        self._bus = bus
        self._name = name
        self._failed_here: set[str] = set()

    @classmethod
    async def open(cls, bus: Bus, name: QueueName, *, reader: str | None = None) -> Self:
        """With a `reader`, each job is done once by every reader, and not once in all."""
        retention = api.RetentionPolicy.INTEREST if reader else api.RetentionPolicy.WORK_QUEUE
        await bus.declare_stream(name.upper(), f"{name}.>", retention=retention)
        queue = cls(bus, name, reader or "workers")
        if reader:
            await (await queue._subscribe()).unsubscribe()
        return queue

    async def put(self, game_id: str, payload: bytes = EMPTY_PAYLOAD) -> None:
        """Queue the game, unless it is queued or being worked on already."""
        with suppress(Conflict):
            await self._bus.store(f"{self._name}.{game_id}", payload, after=0)

    async def work(self, tasks: Tasks, job: Job, *, at_once: int) -> None:
        """Start running `job` on the queued games. It may take as long as it needs."""
        await self.work_with_payload(tasks, lambda game_id, _: job(game_id), at_once=at_once)

    async def work_with_payload(self, tasks: Tasks, job: PayloadJob, *, at_once: int) -> None:
        """Like `work`, for a job that also takes the payload given to `put`."""
        subscription = await self._subscribe()

        async def check() -> None:
            # This also makes the consumer again, if a worker died while mending it.
            await (await self._subscribe()).unsubscribe()
            with self._bus.reachable():
                queue_metrics.lag.labels(self._name).set(
                    (await subscription.consumer_info()).num_pending or 0
                )

        queue_metrics.lag.labels(self._name)
        tasks.every(LAG_SECONDS, check)
        tasks.spawn(self._pull(subscription, tasks, job, asyncio.Semaphore(at_once)))

    async def _subscribe(self) -> JetStreamContext.PullSubscription:
        config = api.ConsumerConfig(ack_wait=CLAIM_SECONDS, max_ack_pending=-1)
        with self._bus.reachable():
            subscription = await self._bus.jetstream.pull_subscribe(
                f"{self._name}.>", durable=self._durable, stream=self._name.upper(), config=config
            )
        with suppress(Unavailable):
            await mend_consumer(self._bus, self._name.upper(), self._durable)
        return subscription

    async def _pull(
        self,
        subscription: JetStreamContext.PullSubscription,
        tasks: Tasks,
        job: PayloadJob,
        slots: asyncio.Semaphore,
    ) -> None:
        running: set[str] = set()

        async def run(message: Msg) -> None:
            try:
                await self._attempt(message, tasks, job)
            finally:
                running.discard(message.subject)
                slots.release()

        while True:
            await slots.acquire()
            message = await self._next(subscription)
            # After an outage NATS redelivers jobs that this worker is still running.
            if message.subject in running:
                slots.release()
            else:
                running.add(message.subject)
                tasks.spawn(run(message))

    async def _next(self, subscription: JetStreamContext.PullSubscription) -> Msg:
        while True:
            try:
                with self._bus.reachable(), suppress(TimeoutError):
                    return (await subscription.fetch(1, timeout=2))[0]
            except Unavailable:
                await asyncio.sleep(RETRY_SECONDS)

    async def _attempt(self, message: Msg, tasks: Tasks, job: PayloadJob) -> None:
        game_id = message.subject.rpartition(".")[2]

        async def keep_claim() -> None:
            with self._bus.reachable():
                await message.in_progress()

        claim = tasks.every(CLAIM_SECONDS / 3, keep_claim)
        try:
            retry_in = await self._outcome(game_id, message, job)
        finally:
            claim.cancel()
        with self._bus.reachable():
            await (message.ack() if retry_in is None else message.nak(delay=retry_in))

    async def _outcome(self, game_id: str, message: Msg, job: PayloadJob) -> float | None:
        """Run the job. Return the seconds until it should run again, or None if it is done."""
        try:
            await job(game_id, message.data)
        except Unavailable:
            return RETRY_SECONDS
        except Exception:
            log.exception("job failed", queue=self._name, game=game_id)
            # Outages add deliveries too, so a first failure here is always tried again soon.
            is_first = game_id not in self._failed_here
            self._failed_here.add(game_id)
            if is_first or message.metadata.num_delivered < MAX_FAILURES:
                return RETRY_SECONDS
            log.warning("job set aside", queue=self._name, game=game_id)
            queue_metrics.set_aside.labels(self._name).inc()
            return SET_ASIDE_SECONDS
        self._failed_here.discard(game_id)
        return None
