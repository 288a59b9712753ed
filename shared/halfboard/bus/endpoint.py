"""Typed messages between services: requests to an `Endpoint`, and broadcasts on a `Topic`."""

import gzip
from collections.abc import Awaitable, Callable
from typing import Generic, TypeVar

import msgspec
import structlog
from msgspec import UNSET, UnsetType
from nats.aio.msg import Msg

from halfboard.bus.connection import Bus
from halfboard.bus.requester import PendingReply
from halfboard.bus.subscriptions import Unsubscribe
from halfboard.refusal import Code, Refusal, Unavailable
from halfboard.runtime.tasks import Tasks

CALL_TIMEOUT = 8.0
COMPRESS_ABOVE_BYTES = 256 * 1024
"""A NATS message holds at most a megabyte, and the longest games exceed that as JSON."""

Request = TypeVar("Request")
Answer = TypeVar("Answer")

log = structlog.get_logger()


class _Reply(msgspec.Struct):
    answer: msgspec.Raw = msgspec.Raw(b"null")
    refusal: tuple[Code, str] | None = None


_replies = msgspec.json.Decoder(_Reply)


class Endpoint(Generic[Request, Answer]):
    """A request that one replica of one service answers. A `Refusal` is raised at the caller."""

    def __init__(self, subject: str, request: type[Request], answer: type[Answer]) -> None:
        self._subject = subject
        self._requests = msgspec.json.Decoder(request)
        self._answers = msgspec.json.Decoder(answer)

    async def call(
        self,
        bus: Bus,
        request: Request,
        *,
        shard: int | None = None,
        timeout_seconds: float = CALL_TIMEOUT,
        pending: PendingReply | None = None,
    ) -> Answer:
        payload = await bus.ask(
            self._address(shard), _encode(request), timeout_seconds, None, pending
        )
        reply = _replies.decode(_decode(payload))
        if reply.refusal:
            raise Unavailable() if reply.refusal[0] == "unavailable" else Refusal(*reply.refusal)
        return self._answers.decode(reply.answer)

    def resolve(self, pending: PendingReply, answer: Answer) -> None:
        """Finish a waiting call with an answer that the caller has learned some other way."""
        if pending.is_waiting:
            pending.resolve(msgspec.json.encode(_answered(answer)))

    async def serve(
        self,
        bus: Bus,
        tasks: Tasks,
        handle: Callable[[Request], Awaitable[Answer | UnsetType]],
        *,
        shard: int | None = None,
        asks_all: bool = False,
    ) -> Unsubscribe:
        """Answer requests with `handle`. If it returns `UNSET`, no reply is sent.

        With `asks_all` every replica gets each request, and the first reply counts.
        """

        async def respond(message: Msg) -> None:
            if reply := await self._reply(message.data, handle):
                with bus.reachable():
                    await bus.client.publish(message.reply, _encode(reply))

        def receive(message: Msg) -> None:
            tasks.spawn(respond(message))

        queue = "" if asks_all else "replicas"
        return await bus.subscribe(self._address(shard), receive, queue=queue)

    def _address(self, shard: int | None) -> str:
        return self._subject if shard is None else f"{self._subject}.{shard}"

    async def _reply(
        self, payload: bytes, handle: Callable[[Request], Awaitable[Answer | UnsetType]]
    ) -> _Reply | None:
        request = None
        try:
            request = self._requests.decode(_decode(payload))
            answer = await handle(request)
        except Refusal as error:
            refusal = error
        except Exception:
            log.exception("request failed", subject=self._subject, **_ids(request))
            refusal = Unavailable()
        else:
            return None if answer is UNSET else _answered(answer)
        return _Reply(refusal=(refusal.code, refusal.message))


class Topic(Generic[Request]):
    """A broadcast. Each subscriber gets it at most once, and it is not stored."""

    def __init__(self, subject: str, message: type[Request]) -> None:
        self._subject = subject
        self._messages = msgspec.json.Decoder(message)

    async def publish(self, bus: Bus, message: Request) -> None:
        await bus.tell(self._subject, msgspec.json.encode(message))

    async def subscribe(self, bus: Bus, on_message: Callable[[Request], None]) -> None:
        def receive(message: Msg) -> None:
            on_message(self._messages.decode(message.data))

        await bus.subscribe(self._subject, receive)


def _answered(answer: object) -> _Reply:
    return _Reply(msgspec.Raw(msgspec.json.encode(answer)))


def _encode(value: object) -> bytes:
    payload = msgspec.json.encode(value)
    return (
        gzip.compress(payload, compresslevel=1) if len(payload) > COMPRESS_ABOVE_BYTES else payload
    )


def _decode(payload: bytes) -> bytes:
    return gzip.decompress(payload) if payload.startswith(b"\x1f\x8b") else payload


def _ids(request: object) -> dict[str, object]:
    """Return the request's ids. Its other fields could hold a hidden move, so are not logged."""
    named = {"game": getattr(request, "game", None), "command": getattr(request, "id", None)}
    return {name: value for name, value in named.items() if value}
