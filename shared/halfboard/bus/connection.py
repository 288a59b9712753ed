"""A connection to NATS that outlasts the server's restarts."""

import asyncio
import re
import ssl
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from typing import Any

import msgspec
import nats.errors
import nats.js.errors
import structlog
from nats.aio.client import Client
from nats.js import JetStreamContext
from nats.js.api import StreamConfig, StreamInfo

from halfboard.bus.neighbours import Neighbours
from halfboard.bus.requester import REQUEST_TIMEOUT, Requester
from halfboard.bus.subscriptions import Receive, Unsubscribe, subscribe
from halfboard.refusal import Unavailable
from halfboard.runtime.errors import OperatorError
from halfboard.runtime.programs import NATS_DOES_NOT_SYNC, OLDEST_NATS
from halfboard.runtime.readiness import readiness
from halfboard.runtime.settings import Settings

RECONNECT_SECONDS: Any = 0.25
"""nats-py declares this an int, but only sleeps for it."""

# "Wrong last sequence", as told by a single server and by a cluster.
_CONFLICT_CODES = (10071, 10164)
_EXPECTED = "Nats-Expected-Last-Subject-Sequence"
_PREVIOUS = re.compile(rf"{_EXPECTED}: ?(\d+)".encode())
_NO_LEADER = 10008
_NO_MESSAGE = 10037
_INVALID_CONFIG = 10052
_NO_STREAM = 10059

log = structlog.get_logger()


class Conflict(Exception):
    """Someone else wrote to the subject first."""


class StreamMessage(msgspec.Struct):
    seq: int
    subject: str = ""
    data: bytes = b""
    hdrs: bytes = b""

    @property
    def previous(self) -> int | None:
        """The sequence of the subject's message before this one, if `store` wrote it."""
        named = _PREVIOUS.search(self.hdrs)
        return int(named[1]) if named else None


class _ApiError(msgspec.Struct):
    err_code: int = 0
    description: str = ""


class _ApiReply(msgspec.Struct):
    seq: int = 0
    message: StreamMessage | None = None
    error: _ApiError | None = None


class _Cluster(msgspec.Struct):
    leader: str = ""


class _Subjects(msgspec.Struct):
    subjects: dict[str, int] = {}


class _SubjectPage(msgspec.Struct):
    total: int = 0
    state: _Subjects = msgspec.field(default_factory=_Subjects)
    cluster: _Cluster | None = None
    error: _ApiError | None = None


_api_replies = msgspec.json.Decoder(_ApiReply)
_pages = msgspec.json.Decoder(_SubjectPage)


class Bus:
    def __init__(
        self, client: Client, requester: Requester, replicas: int, neighbours: Neighbours | None
    ) -> None:
        self.client = client
        self.neighbours = neighbours
        self.ask = requester.ask
        self.on_disconnect: list[Callable[[], None]] = [requester.fail_all]
        self.is_replicated = replicas > 1
        self._replicas = replicas
        self._interruptions = 0
        self.jetstream: JetStreamContext = client.jetstream(timeout=REQUEST_TIMEOUT)

    @property
    def interruptions(self) -> int:
        """How often broadcasts may have been missed."""
        return int(self.client.stats["reconnects"]) + self._interruptions

    def note_interruption(self) -> None:
        """Count one between NATS's servers, which this connection does not notice."""
        self._interruptions += 1

    @contextmanager
    def reachable(self) -> Iterator[None]:
        """Turn every failure of the NATS calls within into `Unavailable`."""
        # While disconnected, the client buffers a write and sends it on reconnecting, when it is
        # stale.
        if not self.client.is_connected:
            raise Unavailable
        try:
            yield
        except (nats.errors.Error, TimeoutError) as error:
            if isinstance(error, nats.js.errors.APIError) and error.err_code:
                raise _refused(_ApiError(error.err_code, error.description or "")) from error
            raise Unavailable from error

    async def declare_stream(self, name: str, subject: str, **options: Any) -> None:
        """Create the stream, or bring its options up to date.

        It retries until NATS can do that, since a new cluster must first elect a leader.
        """
        while True:
            with suppress(Unavailable):
                return await self._configure(name, {"subjects": [subject], **options})
            await asyncio.sleep(1)

    async def _configure(self, name: str, options: dict[str, Any]) -> None:
        found = await self.stream_info(name)
        config = found.config if found else StreamConfig(name=name)
        # Never reduce the replicas, since a tool may be run with the default of one.
        wanted = config.evolve(
            num_replicas=max(config.num_replicas or 1, self._replicas), **options
        )
        with self.reachable():
            try:
                if found is None:
                    await self.jetstream.add_stream(wanted)
                elif wanted != config:
                    await self.jetstream.update_stream(wanted)
            except nats.js.errors.APIError as error:
                if error.err_code == _INVALID_CONFIG:
                    raise OperatorError(
                        f"NATS refuses the options of the stream {name}: {error.description}."
                    ) from error
                raise

    async def stream_info(self, name: str) -> StreamInfo | None:
        with self.reachable(), suppress(nats.js.errors.NotFoundError):
            info = await self.jetstream.stream_info(name)
            # While a stream has no leader, any replica answers, even one that is behind.
            if info.cluster and not info.cluster.leader:
                raise Unavailable
            return info
        return None

    async def subjects(self, stream: str, matching: str) -> dict[str, int]:
        """Return how many messages each matching subject has. NATS lists them in pages."""
        counts: dict[str, int] = {}
        while True:
            request = msgspec.json.encode({"subjects_filter": matching, "offset": len(counts)})
            page = _pages.decode(await self.ask(f"$JS.API.STREAM.INFO.{stream}", request))
            if page.error and page.error.err_code != _NO_STREAM:
                raise _refused(page.error)
            if page.cluster and not page.cluster.leader:
                raise Unavailable
            counts |= page.state.subjects
            if not page.state.subjects or len(counts) >= page.total:
                return counts

    async def delete_stream(self, name: str) -> None:
        with self.reachable(), suppress(nats.js.errors.NotFoundError):
            await self.jetstream.delete_stream(name)

    async def purge(self, stream: str, subject: str, *, keep: int | None = None) -> None:
        with self.reachable():
            await self.jetstream.purge_stream(stream, subject=subject, keep=keep)

    async def last(self, stream: str, subject: str) -> StreamMessage | None:
        """Return the subject's last message. The stream's leader answers, so it is never stale."""
        return await self.get(stream, last_by_subj=subject)

    async def get(self, stream: str, **which: int | str) -> StreamMessage | None:
        request = msgspec.json.encode(which)
        # A request goes unanswered while the stream has no leader. Repeated, it finds the new one.
        subject = f"$JS.API.STREAM.MSG.GET.{stream}"
        answer = await self.ask(subject, request, is_repeated=self.is_replicated)
        reply = _api_replies.decode(answer)
        if reply.error and reply.error.err_code != _NO_MESSAGE:
            raise _refused(reply.error)
        return reply.message

    async def tell(self, subject: str, payload: bytes) -> None:
        """Publish to whoever is subscribed. While NATS is away the message is dropped."""
        with suppress(Unavailable), self.reachable():
            await self.client.publish(subject, payload)

    async def flush(self) -> None:
        """Return once the server has taken everything sent so far, subscriptions included."""
        with self.reachable():
            await self.client.flush()

    async def subscribe(self, subject: str, receive: Receive, *, queue: str = "") -> Unsubscribe:
        with self.reachable():
            return await subscribe(self.client, subject, receive, queue)

    async def store(self, subject: str, payload: bytes, *, after: int | None) -> int:
        """Store a message if `after` is the stream sequence of the subject's last (0 for none).

        With None it is stored in any case. Returns the new message's sequence.
        Raises `Conflict` or `Unavailable`.
        """
        headers = None if after is None else {_EXPECTED: str(after)}
        reply = _api_replies.decode(await self.ask(subject, payload, headers=headers))
        if reply.error:
            raise Conflict if reply.error.err_code in _CONFLICT_CODES else _refused(reply.error)
        return reply.seq


def _refused(error: _ApiError) -> Unavailable:
    if error.err_code != _NO_LEADER:  # which every request hears during an election
        log.warning("nats refused a request", cause=error.description)
    return Unavailable()


@asynccontextmanager
async def connect(
    settings: Settings, service: str, neighbours: Neighbours | None = None
) -> AsyncIterator[Bus]:
    """Wait for the server, however long it takes, and stay connected.

    Raises `OperatorError` if it is of a release that cannot sync.
    """
    client = Client()
    last_error = None
    bus: Bus | None = None

    async def on_disconnect() -> None:
        for callback in bus.on_disconnect if bus else ():
            callback()

    async def on_error(error: Exception) -> None:
        nonlocal last_error
        if repr(error) != last_error:
            last_error = repr(error)
            log.warning("nats trouble", service=service, cause=last_error)

    async def on_reconnect() -> None:
        nonlocal last_error
        last_error = None
        log.info("nats is back", service=service)

    await client.connect(
        settings.nats_url.get_secret_value().split(","),
        token=settings.nats_token.get_secret_value() if settings.nats_token else None,
        tls=ssl.create_default_context(cafile=settings.nats_ca) if settings.nats_ca else None,
        name=f"halfboard-{service}",
        error_cb=on_error,
        disconnected_cb=on_disconnect,
        reconnected_cb=on_reconnect,
        max_reconnect_attempts=-1,
        reconnect_time_wait=RECONNECT_SECONDS,
        ping_interval=2,
        max_outstanding_pings=3,
    )

    async def is_connected() -> bool:
        return client.is_connected

    readiness.watch("nats", is_connected)
    try:
        version = client.connected_server_version
        if (version.major, version.minor) < OLDEST_NATS:
            raise OperatorError(f"That NATS server is too old. {NATS_DOES_NOT_SYNC} Upgrade it.")
        bus = Bus(client, await Requester.open(client), settings.nats_replicas, neighbours)
        yield bus
    finally:
        with suppress(nats.errors.Error, OSError, RuntimeError):
            await client.close()
