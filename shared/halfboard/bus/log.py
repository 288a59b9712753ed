"""The games' event log: one JetStream subject a game, kept for ever."""

import zlib
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import suppress
from typing import NamedTuple, Self

import msgspec
import nats.errors
from nats.aio.msg import Msg
from nats.js import api
from nats.js.errors import NotFoundError

from halfboard.bus.connection import Bus
from halfboard.game.events import LOG_FORMAT, Entry
from halfboard.game.ids import is_id
from halfboard.refusal import NoSuchGame

STREAM = "GAMES"
PARTITIONS = 64

_NO_MESSAGE = 10037
_decoder = msgspec.json.Decoder(Entry)


class Stored(NamedTuple):
    entry: Entry
    sequence: int


def address(game_id: str) -> str:
    """Return a game's part of a subject: `<partition>.<id>`. Raises `NoSuchGame` for a non-id."""
    if not is_id(game_id):
        raise NoSuchGame
    return f"{zlib.crc32(game_id.encode()) % PARTITIONS}.{game_id}"


class GameLog:
    def __init__(self, bus: Bus) -> None:
        self._bus = bus

    @classmethod
    async def open(cls, bus: Bus) -> Self:
        # A subscriber to `game.>` would also hear appends that the stream goes on to reject.
        republish = api.RePublish(src="game.>", dest="stored.>")
        with bus.reachable():
            await bus.jetstream.add_stream(name=STREAM, subjects=["game.>"], republish=republish)
        return cls(bus)

    async def append(self, entry: Entry, *, after: int) -> Stored:
        """Store the entry if the game's last is at sequence `after`, else raise `Conflict`."""
        subject = f"game.{address(entry.game)}"
        return Stored(
            entry, await self._bus.store(subject, msgspec.json.encode(entry), after=after)
        )

    async def read(self, game_id: str, *, after: int = 0) -> AsyncIterator[Stored]:
        """Yield the game's entries past a sequence, from the stream's leader: never stale."""
        subject = f"game.{address(game_id)}"
        head = await self._get(subject)
        while head and after < head.sequence and (stored := await self._get(subject, after + 1)):
            yield stored
            after = stored.sequence

    async def entries(self, game_id: str) -> list[Entry]:
        return [stored.entry async for stored in self.read(game_id)]

    async def follow(
        self, game_id: str, on_stored: Callable[[Stored], Awaitable[None]]
    ) -> Callable[[], Awaitable[None]]:
        """Hand over each new entry at most once, and return the way to stop."""

        async def deliver(message: Msg) -> None:
            sequence = int((message.headers or {})["Nats-Sequence"])
            await on_stored(Stored(decode_entry(message.data), sequence))

        with self._bus.reachable():
            subscription = await self._bus.client.subscribe(
                f"stored.{address(game_id)}", cb=deliver
            )

        async def stop() -> None:
            with suppress(nats.errors.Error):
                await subscription.unsubscribe()

        return stop

    async def _get(self, subject: str, first_from: int | None = None) -> Stored | None:
        """Return the subject's first message from a sequence on, or else its last."""
        with self._bus.reachable():
            try:
                message = await self._bus.jetstream.get_msg(
                    STREAM, seq=first_from, subject=subject, next=first_from is not None
                )
            except NotFoundError as error:
                if error.err_code == _NO_MESSAGE:
                    return None
                raise
        return Stored(decode_entry(message.data or b""), message.seq or 0)


def decode_entry(payload: bytes) -> Entry:
    entry = _decoder.decode(payload)
    if entry.format > LOG_FORMAT:
        raise ValueError(f"game {entry.game} was stored by a newer release of Halfboard")
    return entry
