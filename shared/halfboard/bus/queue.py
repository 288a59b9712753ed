"""Durable jobs. Each names a game or a player, and runs at least once."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress

import structlog
from nats.aio.msg import Msg
from nats.js import JetStreamContext, api

from halfboard.bus import queue_metrics
from halfboard.bus.connection import Bus, Conflict
from halfboard.bus.stranded_jobs import mend_consumer
from halfboard.bus.streams import Stream
from halfboard.refusal import Unavailable
from halfboard.runtime.tasks import Tasks

Job = Callable[[str, bytes], Awaitable[float | None]]
"""Takes the id and the payload. It may return the seconds after which to run it once more."""

CLAIM_SECONDS = 5
"""How long a job stays with a worker that has gone silent."""
RETRY_SECONDS = 1
MAX_FAILURES = 5
LAG_SECONDS = 10
SET_ASIDE_SECONDS = 3600

EMPTY_PAYLOAD = b'{"format":1}'

log = structlog.get_logger()


class Queue(Stream):
    """A stream that drops each job once it is done."""

    def __init__(self, name: str) -> None:
        super().__init__(name.upper(), name, retention=api.RetentionPolicy.WORK_QUEUE)

    async def put(self, bus: Bus, job_id: str, payload: bytes = EMPTY_PAYLOAD) -> None:
        """Queue the job, unless it is queued or being worked on already."""
        with suppress(Conflict):
            await bus.store(f"{self.prefix}.{job_id}", payload, after=0)

    async def work(self, bus: Bus, tasks: Tasks, job: Job, *, at_once: int) -> None:
        await Consumer(bus, self, "workers", self.prefix).start(tasks, job, at_once=at_once)


class Consumer:
    """Runs a job for each of a stream's messages. NATS keeps its place under the name `durable`."""

    def __init__(self, bus: Bus, stream: Stream, durable: str, label: str) -> None:
        self._bus = bus
        self._stream = stream
        self._durable = durable
        self._name = label
        self._failed_here: set[str] = set()

    async def start(self, tasks: Tasks, job: Job, *, at_once: int) -> None:
        """A job may take as long as it needs. Replicas share the jobs."""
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
        stream = self._stream
        config = api.ConsumerConfig(ack_wait=CLAIM_SECONDS, max_ack_pending=-1)
        with self._bus.reachable():
            subscription = await self._bus.jetstream.pull_subscribe(
                stream.everything, durable=self._durable, stream=stream.name, config=config
            )
        if isinstance(stream, Queue):
            with suppress(Unavailable):
                await mend_consumer(self._bus, stream.name, self._durable)
        return subscription

    async def _pull(
        self,
        subscription: JetStreamContext.PullSubscription,
        tasks: Tasks,
        job: Job,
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

    async def _attempt(self, message: Msg, tasks: Tasks, job: Job) -> None:
        job_id = message.subject.rpartition(".")[2]

        async def keep_claim() -> None:
            with self._bus.reachable():
                await message.in_progress()

        claim = tasks.every(CLAIM_SECONDS / 3, keep_claim)
        try:
            retry_in = await self._outcome(job_id, message, job)
        finally:
            claim.cancel()
        with self._bus.reachable():
            await (message.ack() if retry_in is None else message.nak(delay=retry_in))

    async def _outcome(self, job_id: str, message: Msg, job: Job) -> float | None:
        """Run the job. Return the seconds until it should run again, or None if it is done."""
        try:
            again_in = await job(job_id, message.data)
        except Unavailable:
            return RETRY_SECONDS
        except Exception:
            log.exception("job failed", queue=self._name, job=job_id)
            # Outages add deliveries too, so a first failure here is always tried again soon.
            is_first = job_id not in self._failed_here
            self._failed_here.add(job_id)
            if is_first or message.metadata.num_delivered < MAX_FAILURES:
                return RETRY_SECONDS
            log.warning("job set aside", queue=self._name, job=job_id)
            queue_metrics.set_aside.labels(self._name).inc()
            return SET_ASIDE_SECONDS
        self._failed_here.discard(job_id)
        return again_in
