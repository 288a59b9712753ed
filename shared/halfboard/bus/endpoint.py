"""Typed calls and notices between services."""

import gzip
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Generic, TypeVar

import msgspec
import structlog
from msgspec import UNSET, UnsetType

from halfboard.bus.connection import Bus
from halfboard.bus.direct import Delivery, Unsubscribe
from halfboard.bus.switchboard import Line
from halfboard.refusal import Code, Refusal, Unavailable
from halfboard.runtime.tasks import Tasks

CALL_TIMEOUT = 8.0
PACK_ABOVE_BYTES = 256 * 1024
"""NATS takes a megabyte a message, and the longest games are more than that as JSON."""

Request = TypeVar("Request")
Answer = TypeVar("Answer")

log = structlog.get_logger()


class _Reply(msgspec.Struct):
    answer: msgspec.Raw = msgspec.Raw(b"null")
    refusal: tuple[Code, str] | None = None


_replies = msgspec.json.Decoder(_Reply)


class Endpoint(Generic[Request, Answer]):
    """A question that one replica of one service answers. A `Refusal` travels to the caller."""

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
        patience: float = CALL_TIMEOUT,
        line: Line | None = None,
    ) -> Answer:
        payload = await bus.ask(self._address(shard), _packed(request), patience, None, line)
        reply = _replies.decode(_unpacked(payload))
        if reply.refusal:
            raise Unavailable() if reply.refusal[0] == "unavailable" else Refusal(*reply.refusal)
        return self._answers.decode(reply.answer)

    def overhear(self, line: Line, answer: Answer) -> None:
        """End the call on this line, since its answer has come by another way."""
        line.put_through(msgspec.json.encode(_answered(answer)))

    async def serve(
        self,
        bus: Bus,
        tasks: Tasks,
        handle: Callable[[Request], Awaitable[Answer | UnsetType]],
        *,
        shard: int | None = None,
    ) -> Unsubscribe:
        """`handle` returns `UNSET` to send no reply, when the caller will overhear the answer."""

        async def respond(message: Delivery) -> None:
            if reply := await self._reply(message.data, handle):
                with bus.reachable():
                    await bus.client.publish(message.reply.decode(), _packed(reply))

        def receive(message: Delivery) -> None:
            tasks.spawn(respond(message))

        return await bus.subscribe(self._address(shard), receive, queue="replicas")

    def _address(self, shard: int | None) -> str:
        return self._subject if shard is None else f"{self._subject}.{shard}"

    async def _reply(
        self, payload: bytes, handle: Callable[[Request], Awaitable[Answer | UnsetType]]
    ) -> _Reply | None:
        request = None
        try:
            request = self._requests.decode(_unpacked(payload))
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
    """A notice that every listener hears at most once, and that nobody stores."""

    def __init__(self, subject: str, notice: type[Request]) -> None:
        self._subject = subject
        self._notices = msgspec.json.Decoder(notice)

    async def tell(self, bus: Bus, notice: Request) -> None:
        with suppress(Unavailable), bus.reachable():
            await bus.client.publish(self._subject, msgspec.json.encode(notice))

    async def listen(self, bus: Bus, hear: Callable[[Request], None]) -> None:
        def receive(message: Delivery) -> None:
            hear(self._notices.decode(message.data))

        await bus.subscribe(self._subject, receive)


def _answered(answer: object) -> _Reply:
    return _Reply(msgspec.Raw(msgspec.json.encode(answer)))


def _packed(value: object) -> bytes:
    payload = msgspec.json.encode(value)
    return gzip.compress(payload, compresslevel=1) if len(payload) > PACK_ABOVE_BYTES else payload


def _unpacked(payload: bytes) -> bytes:
    return gzip.decompress(payload) if payload.startswith(b"\x1f\x8b") else payload


def _ids(request: object) -> dict[str, object]:
    """What may be logged of a request. The rest could be a hidden move."""
    named = {"game": getattr(request, "game", None), "command": getattr(request, "id", None)}
    return {name: value for name, value in named.items() if value}
