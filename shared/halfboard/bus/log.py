"""The games' event log: one JetStream subject a game, kept for ever."""

import asyncio
from collections.abc import AsyncIterator, Callable, Sequence
from typing import Self

import msgspec
from nats.aio.msg import Msg
from nats.js import api

from halfboard.bus.connection import Bus, StreamMessage
from halfboard.bus.subscriptions import Unsubscribe
from halfboard.game.events import LOG_FORMAT, Entry
from halfboard.game.ids import is_id, partition_of
from halfboard.refusal import NoSuchGame

STREAM = "GAMES"
SCAN_WINDOW = 200

_decoder = msgspec.json.Decoder(Entry)


class Stored(msgspec.Struct, frozen=True):
    entry: Entry
    sequence: int


def address(game_id: str) -> str:
    """Return a game's part of a subject: `<partition>.<id>`. Raises `NoSuchGame` for a non-id."""
    if not is_id(game_id):
        raise NoSuchGame
    return f"{partition_of(game_id)}.{game_id}"


class GameLog:
    def __init__(self, bus: Bus) -> None:
        self._bus = bus

    @classmethod
    async def open(cls, bus: Bus) -> Self:
        # A subscriber to `game.>` would also hear appends that the stream goes on to reject.
        republish = api.RePublish(src="game.>", dest="stored.>")
        await bus.declare_stream(STREAM, "game.>", republish=republish)
        return cls(bus)

    async def append(self, entry: Entry, *, after: int) -> Stored:
        """Store the entry if the game's last is at sequence `after`, else raise `Conflict`."""
        subject = f"game.{address(entry.game)}"
        return Stored(
            entry, await self._bus.store(subject, msgspec.json.encode(entry), after=after)
        )

    async def read(self, game_id: str, *, after: int = 0) -> AsyncIterator[Stored]:
        """Yield the game's entries after a stream sequence, as the stream's leader has them."""
        subject = f"game.{address(game_id)}"
        # Each message holds its predecessor's sequence, and fetching by sequence is fast.
        newest_first: list[StreamMessage] = []
        message = await self._bus.last(STREAM, subject)
        while message and message.seq > after:
            newest_first.append(message)
            previous = message.previous
            message = (
                await self._bus.get(STREAM, seq=previous) if previous and previous > after else None
            )

        # A restore or a rewrite breaks that chain. Earlier entries are then found by subject.
        while newest_first and newest_first[-1].previous != after:
            found = await self._bus.get(STREAM, next_by_subj=subject, seq=after + 1)
            if found is None or found.seq >= newest_first[-1].seq:
                break
            yield Stored(decode_entry(found.data), found.seq)
            after = found.seq
        for each in reversed(newest_first):
            yield Stored(decode_entry(each.data), each.seq)

    async def entries(self, game_id: str) -> list[Entry]:
        """Return the game's entries, without the duplicates of an interrupted `rewrite`."""
        by_version = {stored.entry.version: stored.entry async for stored in self.read(game_id)}
        return [by_version[version] for version in sorted(by_version)]

    async def rewrite(self, game_id: str, change: Callable[[Entry], Entry]) -> None:
        """Replace the game's entries. Raises `Conflict` if it is appended to meanwhile.

        The copy is stored whole before the original goes, so that no crash can lose the game.
        """
        stored = [each async for each in self.read(game_id)]
        if all(change(each.entry) == each.entry for each in stored):
            return
        last = original_end = stored[-1].sequence
        for entry in {each.entry.version: each.entry for each in stored}.values():
            last = (await self.append(change(entry), after=last)).sequence
        with self._bus.reachable():
            subject = f"game.{address(game_id)}"
            await self._bus.jetstream.purge_stream(STREAM, seq=original_end + 1, subject=subject)

    async def scan(self) -> AsyncIterator[Entry]:
        """Yield every game's entries in stored order, up to the last one when the scan began."""
        state = await self._state()
        first, last = max(1, state.first_seq), state.last_seq
        while window := range(first, min(first + SCAN_WINDOW, last + 1)):
            messages = await asyncio.gather(*(self._bus.get(STREAM, seq=n) for n in window))
            for message in filter(None, messages):
                yield decode_entry(message.data)
            # A gap means that a game was rewritten, and its copy may be past `last`.
            if not all(messages):
                last = (await self._state()).last_seq
            first = window.stop

    async def restore(self, entries: Sequence[Entry]) -> None:
        """Append without the sequence check. They share a connection, so they stay in order."""
        with self._bus.reachable():
            await asyncio.gather(
                *(
                    self._bus.jetstream.publish(
                        f"game.{address(each.game)}", msgspec.json.encode(each)
                    )
                    for each in entries
                )
            )

    async def is_empty(self) -> bool:
        return await self._bus.last(STREAM, "game.>") is None

    async def follow(self, game_id: str, on_stored: Callable[[Stored], None]) -> Unsubscribe:
        """Call `on_stored` with new entries as they are stored. Some may be missed."""

        def deliver(message: Msg) -> None:
            sequence = (message.headers or {})["Nats-Sequence"]
            on_stored(Stored(decode_entry(message.data), int(sequence)))

        return await self._bus.subscribe(f"stored.{address(game_id)}", deliver)

    async def _state(self) -> api.StreamState:
        with self._bus.reachable():
            return (await self._bus.jetstream.stream_info(STREAM)).state


def decode_entry(payload: bytes) -> Entry:
    entry = _decoder.decode(payload)
    if entry.format > LOG_FORMAT:
        raise ValueError(f"game {entry.game} was stored by a newer release of Halfboard")
    return entry
