"""The stream that holds the log: its options, and upgrading one of an earlier format.

JetStream cannot change a message, and a purge leaves its bytes on disk. So the upgrade copies the
entries to a second stream, deletes the first with its files, and copies them back. It can be killed
at any point: the next start goes on from the last whole copy.
"""

import asyncio
import re
from collections.abc import Iterable
from contextlib import suppress

import msgspec
import structlog
from nats.js import api

from halfboard.bus import lease
from halfboard.bus.batches import read_batches
from halfboard.bus.connection import Bus, Conflict
from halfboard.bus.results import open_results
from halfboard.game.events import LOG_FORMAT, Entry
from halfboard.game.ids import is_id, partition_of
from halfboard.game.names import upgraded
from halfboard.refusal import NoSuchGame, Unavailable
from halfboard.runtime.errors import OperatorError

STREAM = "GAMES"

_COPY = "GAMES_COPY"
_OLD_QUEUE = "ENDED"
_CURRENT = f"format {LOG_FORMAT}"
_FORMAT_1 = ""
"""Only this format is copied. A stream of a later one is just marked as today's."""
_BEING_FILLED = "being upgraded"
# A subscriber to `game.>` would also hear appends that the stream goes on to reject.
_REPUBLISH = api.RePublish(src="game.>", dest="stored.>")


class _Versioned(msgspec.Struct):
    format: int = 1


_entries = msgspec.json.Decoder(Entry)

log = structlog.get_logger()


class NewerLog(OperatorError):
    def __init__(self) -> None:
        super().__init__("The event log was written by a newer Halfboard. Upgrade.")


def address(game_id: str) -> str:
    """Return a game's part of a subject: `<partition>.<id>`. Raises `NoSuchGame` for a non-id."""
    if not is_id(game_id):
        raise NoSuchGame
    return f"{partition_of(game_id)}.{game_id}"


def decode_entry(payload: bytes) -> Entry:
    """Raises `NewerLog` for an entry of a later format, whatever else is in it."""
    try:
        entry = _entries.decode(payload)
    except msgspec.ValidationError:
        if msgspec.json.decode(payload, type=_Versioned).format > LOG_FORMAT:
            raise NewerLog from None
        raise
    if entry.format > LOG_FORMAT:
        raise NewerLog
    return entry


async def store_in_order(bus: Bus, entries: Iterable[Entry], prefix: str = "game") -> None:
    """Append without the sequence check. They share a connection, so they stay in order."""
    await asyncio.gather(
        *(
            bus.store(
                f"{prefix}.{address(each.game)}", msgspec.json.encode(upgraded(each)), after=None
            )
            for each in entries
        )
    )


async def declare_log(bus: Bus) -> None:
    """Return once the stream exists in today's format. Raises `NewerLog`."""
    while True:
        with suppress(Unavailable, Conflict):
            if await _description(bus) != _CURRENT or await bus.stream_info(_COPY):
                async with lease.holding(bus, "log"):
                    await _upgrade(bus)
            return await _declare(bus, _CURRENT)
        await asyncio.sleep(1)


async def _description(bus: Bus) -> str | None:
    """Return None if there is no stream."""
    info = await bus.stream_info(STREAM)
    description = (info.config.description or "") if info else None
    if (named := re.fullmatch(r"format (\d+)", description or "")) and int(named[1]) > LOG_FORMAT:
        raise NewerLog
    return description


async def _declare(bus: Bus, description: str) -> None:
    await bus.declare_stream(STREAM, "game.>", republish=_REPUBLISH, description=description)


async def _upgrade(bus: Bus) -> None:
    description = await _description(bus)
    if description == _FORMAT_1:
        log.info("upgrading the event log")
        # Sealed, so that a worker of the old release cannot add what the copy would miss.
        await bus.declare_stream(STREAM, "game.>", sealed=True)
        await _replace_old_queue(bus)
        await bus.delete_stream(_COPY)
        await bus.declare_stream(_COPY, "game_copy.>")
        await _copy(bus, STREAM, "game_copy")
    if description in (None, _FORMAT_1, _BEING_FILLED) and await bus.stream_info(_COPY):
        await bus.delete_stream(STREAM)
        await _declare(bus, _BEING_FILLED)
        await _copy(bus, _COPY, "game")
    await _declare(bus, _CURRENT)
    await bus.delete_stream(_COPY)


async def _copy(bus: Bus, source: str, prefix: str) -> None:
    info, read = await bus.stream_info(source), 0
    versions: dict[str, int] = {}

    def is_new(entry: Entry) -> bool:
        """Format 1 erased a name by copying a game, and an interruption left both."""
        if entry.version <= versions.get(entry.game, 0):
            return False
        versions[entry.game] = entry.version
        return True

    async for batch in read_batches(bus, source, "game.>" if source == STREAM else "game_copy.>"):
        read += len(batch)
        await store_in_order(bus, filter(is_new, (decode_entry(it.data) for it in batch)), prefix)
    if info is None or read < info.state.messages:
        raise Unavailable


async def _replace_old_queue(bus: Bus) -> None:
    """Format 1 queued finished games, names included, for the archive alone."""
    if await bus.stream_info(_OLD_QUEUE):
        results, after = await open_results(bus), 0
        while job := await bus.get(_OLD_QUEUE, next_by_subj="ended.>", seq=after + 1):
            await results.put(job.subject.rpartition(".")[2])
            after = job.seq
        await bus.delete_stream(_OLD_QUEUE)
