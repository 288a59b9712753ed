"""The games' event log: one JetStream subject a game."""

from collections.abc import AsyncIterator, Callable, Iterable
from contextlib import aclosing
from typing import NoReturn, Self

import msgspec
import structlog
from nats.aio.msg import Msg

from halfboard.bus.batches import read_batches
from halfboard.bus.connection import Bus
from halfboard.bus.in_process import in_process
from halfboard.bus.log_stream import STREAM, address, declare_log, decode_entry, store_in_order
from halfboard.bus.subscriptions import Unsubscribe
from halfboard.game.events import Entry
from halfboard.game.state import Game
from halfboard.refusal import Unavailable

MAX_FETCHED_SINGLY = 12
"""For more entries than this, setting up a batch costs less than a request for each."""

log = structlog.get_logger()


class Stored(msgspec.Struct, frozen=True):
    entry: Entry
    sequence: int
    previous: int | None = None
    """The sequence of the game's entry before this one, if that is known."""
    game: Game | None = None
    """The game after the entry, if its writer is in this process."""


class GameLog:
    def __init__(self, bus: Bus) -> None:
        self._bus = bus

    @classmethod
    async def open(cls, bus: Bus) -> Self:
        await declare_log(bus)
        return cls(bus)

    async def append(self, entry: Entry, *, after: int) -> int:
        """Store the entry and return its sequence, if the game's last is at sequence `after`.

        Raises `Conflict` otherwise.
        """
        return await self._bus.store(_subject(entry.game), msgspec.json.encode(entry), after=after)

    async def last(self, game_id: str) -> Stored | None:
        """Return the game's last entry. The stream's leader answers, so it is never stale."""
        return await self._get(last_by_subj=_subject(game_id))

    async def first_from(self, sequence: int) -> Stored | None:
        """Return the first entry of any game at or after a sequence."""
        return await self._get(next_by_subj="game.>", seq=sequence)

    async def read_up_to(
        self, last: Stored, *, after_version: int = 0, after_sequence: int = 0
    ) -> list[Entry]:
        """Return a game's entries past a version. Knowing that one's sequence speeds it up."""
        wanted = last.entry.version - after_version
        if wanted <= 0:
            return []
        entries, stored = [last.entry], last
        while len(entries) < wanted <= MAX_FETCHED_SINGLY and stored.previous:
            stored = await self._get(seq=stored.previous) or _missing()
            entries.append(stored.entry)
        if len(entries) == wanted:
            return entries[::-1]

        subject = _subject(last.entry.game)
        batches = read_batches(
            self._bus, STREAM, subject, first=after_sequence + 1, last=last.sequence
        )
        read = [decode_entry(message.data) async for batch in batches for message in batch]
        entries = [each for each in read if after_version < each.version <= last.entry.version]
        return entries if len(entries) == wanted else _missing()

    async def entries(self, game_id: str) -> list[Entry]:
        last = await self.last(game_id)
        return await self.read_up_to(last) if last else []

    async def scan(self) -> AsyncIterator[Entry]:
        """Yield every game's entries in stored order, at least up to the last one at the start."""
        info = await self._bus.stream_info(STREAM) or _missing()
        batches = read_batches(self._bus, STREAM, "game.>", last=info.state.last_seq)
        async with aclosing(batches):
            async for batch in batches:
                for message in batch:
                    yield decode_entry(message.data)

    async def restore(self, entries: Iterable[Entry]) -> None:
        """Append entries of any format so far, in order and without the sequence check."""
        await store_in_order(self._bus, entries)

    async def trim(self, game_id: str) -> None:
        await self._bus.purge(STREAM, _subject(game_id))

    async def is_empty(self) -> bool:
        return await self._bus.last(STREAM, "game.>") is None

    async def follow(self, game_id: str, on_stored: Callable[[Stored], None]) -> Unsubscribe:
        """Call `on_stored` with new entries as they are stored. Some may be missed."""

        def deliver(message: Msg) -> None:
            sequence = (message.headers or {})["Nats-Sequence"]
            on_stored(Stored(decode_entry(message.data), int(sequence)))

        async def unfollow() -> None:
            del in_process.followers[game_id]

        if in_process.is_on:
            in_process.followers[game_id] = on_stored
            return unfollow
        return await self._bus.subscribe(f"stored.{address(game_id)}", deliver)

    def announce(self, entry: Entry, sequence: int, game: Game) -> None:
        """Hand a stored entry to its follower in this process. NATS tells those in others."""
        if on_stored := in_process.followers.get(entry.game):
            try:
                on_stored(Stored(entry, sequence, None, game))
            except Exception:  # the entry is stored, so its writer must go on
                log.exception("entry not handled", game=entry.game)

    async def _get(self, **which: int | str) -> Stored | None:
        message = await self._bus.get(STREAM, **which)
        return (
            Stored(decode_entry(message.data), message.seq, message.previous) if message else None
        )


def _subject(game_id: str) -> str:
    return f"game.{address(game_id)}"


def _missing() -> NoReturn:
    """Entries are missing if the game is being trimmed."""
    raise Unavailable
