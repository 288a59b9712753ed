"""A connection to NATS that outlasts the server's restarts."""

from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress

import nats.errors
import nats.js.errors
import structlog
from nats.aio.client import Client
from nats.js import JetStreamContext

from halfboard.refusal import Unavailable

REQUEST_TIMEOUT = 3.0

# "Wrong last sequence", as told by a single server and by a cluster.
_CONFLICT_CODES = (10071, 10164)

log = structlog.get_logger()


class Conflict(Exception):
    """Someone else wrote to the subject first."""


class Bus:
    def __init__(self, client: Client) -> None:
        self.client = client
        self.jetstream: JetStreamContext = client.jetstream(timeout=REQUEST_TIMEOUT)

    @contextmanager
    def reachable(self) -> Iterator[None]:
        """Turn every failure of the NATS calls within into `Unavailable`."""
        # The client would hold a write back and send it on reconnecting, long after its time.
        if not self.client.is_connected:
            raise Unavailable
        try:
            yield
        except (nats.errors.Error, TimeoutError) as error:
            if isinstance(error, nats.js.errors.APIError):
                log.warning("nats refused a request", cause=error.description)
            raise Unavailable from error

    async def store(self, subject: str, payload: bytes, *, after: int) -> int:
        """Store a message if `after` is the stream sequence of the subject's last (0 for none).

        Returns the new message's sequence. Raises `Conflict` or `Unavailable`.
        """
        headers = {"Nats-Expected-Last-Subject-Sequence": str(after)}
        with self.reachable():
            try:
                return (await self.jetstream.publish(subject, payload, headers=headers)).seq
            except nats.js.errors.APIError as error:
                if error.err_code in _CONFLICT_CODES:
                    raise Conflict from None
                raise


@asynccontextmanager
async def connect(url: str, service: str) -> AsyncIterator[Bus]:
    """Wait for the server, however long it takes, and stay connected."""
    client = Client()
    last_trouble = None

    async def on_error(error: Exception) -> None:
        nonlocal last_trouble
        if repr(error) != last_trouble:
            last_trouble = repr(error)
            log.warning("nats trouble", service=service, cause=last_trouble)

    async def on_reconnect() -> None:
        nonlocal last_trouble
        last_trouble = None
        log.info("nats is back", service=service)

    await client.connect(
        url.split(","),
        name=f"halfboard-{service}",
        error_cb=on_error,
        reconnected_cb=on_reconnect,
        max_reconnect_attempts=-1,
        reconnect_time_wait=1,
        ping_interval=2,
        max_outstanding_pings=3,
    )
    try:
        yield Bus(client)
    finally:
        with suppress(nats.errors.Error, OSError, RuntimeError):
            await client.close()
