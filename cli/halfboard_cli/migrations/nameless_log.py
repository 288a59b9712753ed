"""Taking the names out of a games' log of format 1.

JetStream cannot change a message, and a purge leaves its bytes on disk. So this copies the entries
to a second stream, deletes the first with its files, and copies them back. After a kill it goes on
from the last whole copy.
"""

import msgspec
import structlog
from msgspec.structs import replace

from halfboard.bus.connection import Bus
from halfboard.eventstore.log import Log
from halfboard.game.events import LOG_FORMAT, Entry, Event, Seated
from halfboard.refusal import NoSuchGame
from halfboard.stores.feature import Backend
from halfboard.stores.live import address

BATCH = 500

UNSPLIT = Log("GAMES", "game", Entry, LOG_FORMAT, NoSuchGame, address)
"""The one stream in which earlier releases keep all games."""
_COPY = Log("GAMES_COPY", "game_copy", Entry, LOG_FORMAT, NoSuchGame, address)
_FORMAT_1, _BEING_FILLED = "", "being upgraded"

log = structlog.get_logger()


async def run(backend: Backend) -> None:
    bus = backend.bus
    info = await bus.stream_info(UNSPLIT.name)
    description = (info.config.description or "") if info else None
    if description == _FORMAT_1:
        log.info("upgrading the event log")
        # Sealed, so that a worker of the old release cannot add what the copy would miss.
        await bus.declare_stream(UNSPLIT.name, UNSPLIT.everything, sealed=True)
        await bus.delete_stream(_COPY.name)
        await _COPY.declare(bus)
        await _copy(bus, UNSPLIT, _COPY)
    if description in (None, _FORMAT_1, _BEING_FILLED) and await bus.stream_info(_COPY.name):
        await bus.delete_stream(UNSPLIT.name)
        await bus.declare_stream(UNSPLIT.name, UNSPLIT.everything, description=_BEING_FILLED)
        await _copy(bus, _COPY, UNSPLIT)
    if await bus.stream_info(UNSPLIT.name):
        await UNSPLIT.declare(bus)
    await bus.delete_stream(_COPY.name)


async def is_nameless(bus: Bus) -> bool:
    """Return whether that stream exists, and this step has nothing to do in it."""
    info = await bus.stream_info(UNSPLIT.name)
    return info is not None and (info.config.description or "") not in (_FORMAT_1, _BEING_FILLED)


def upgraded(entry: Entry) -> bytes:
    if entry.format == 1:
        entry = replace(entry, events=tuple(map(_nameless, entry.events)), format=LOG_FORMAT)
    return msgspec.json.encode(entry)


def _nameless(event: Event) -> Event:
    if not isinstance(event, Seated) or event.seat.bot:
        return event
    seat = replace(event.seat, name="", username=None, has_account=bool(event.seat.username))
    return Seated(event.color, seat)


async def _copy(bus: Bus, source: Log[Entry], target: Log[Entry]) -> None:
    versions: dict[str, int] = {}
    batch: list[tuple[str, bytes]] = []
    async for stored in source.scan(bus):
        # Format 1 erased a name by copying a game, and an interruption left both.
        if stored.entry.version > versions.get(stored.id, 0):
            versions[stored.id] = stored.entry.version
            batch.append((stored.id, upgraded(stored.entry)))
        if len(batch) == BATCH:
            await target.load(bus, batch)
            batch = []
    await target.load(bus, batch)
