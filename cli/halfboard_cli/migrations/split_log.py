"""Moving the games' logs from their one stream into several.

The old stream is left as it is until the copy is whole. So most of the copy can be made while the
old release plays on, and that release can go on if the upgrade is given up.
"""

import asyncio
from collections import defaultdict
from contextlib import suppress

import structlog

from halfboard.bus.connection import Bus, Conflict
from halfboard.eventstore.log import Stored
from halfboard.game.events import Entry
from halfboard.refusal import Unavailable
from halfboard.runtime.tasks import task_group
from halfboard.stores.feature import Backend
from halfboard.stores.games import GAMES
from halfboard_cli.hosting.marks import MIGRATED
from halfboard_cli.migrations.nameless_log import UNSPLIT, is_nameless

BATCH = 2000
GAMES_AT_ONCE = 100

_COPIED = "copied"
"""A key in `MIGRATED`: the old stream's sequence so far. While it exists, the parts are a copy."""

log = structlog.get_logger()


async def forget_copy(bus: Bus) -> None:
    """Drop what an earlier attempt has copied, since games may have been trimmed meanwhile."""
    if (await MIGRATED.get(bus, _COPIED))[0] is None:
        return
    if await bus.stream_info(UNSPLIT.name):
        for part in GAMES.parts:
            await bus.delete_stream(part.name)
    await MIGRATED.delete(bus, _COPIED)


async def copy(bus: Bus) -> None:
    """Copy what the old stream has gained since the last call."""
    if not await is_nameless(bus):
        return
    await asyncio.gather(*(part.declare(bus) for part in GAMES.parts))
    copied, _ = await MIGRATED.get(bus, _COPIED)
    if copied is None:
        if not await GAMES.is_empty(bus):  # an old release was started after the split
            return
        log.info("splitting the event log")
        await MIGRATED.put(bus, _COPIED, 0)
    batch: list[Stored[Entry]] = []
    async for stored in UNSPLIT.scan(bus, after=copied or 0):
        batch.append(stored)
        if len(batch) == BATCH:
            await _copy_batch(bus, batch)
            batch = []
    if batch:
        await _copy_batch(bus, batch)


async def run(backend: Backend) -> None:
    bus = backend.bus
    await copy(bus)
    if (await MIGRATED.get(bus, _COPIED))[0] is not None:
        await bus.delete_stream(UNSPLIT.name)
        await MIGRATED.delete(bus, _COPIED)


async def _copy_batch(bus: Bus, batch: list[Stored[Entry]]) -> None:
    games = defaultdict(list)
    for stored in batch:
        games[stored.id].append(stored)
    waiting = iter(games.values())

    async def copy_in_turn() -> None:
        for entries in waiting:
            while True:
                with suppress(Conflict, Unavailable):
                    await _copy_game(bus, entries)
                    break
                await asyncio.sleep(1)

    async with task_group() as group:
        for _ in range(GAMES_AT_ONCE):
            group.create_task(copy_in_turn())
    await MIGRATED.put(bus, _COPIED, batch[-1].sequence)


async def _copy_game(bus: Bus, entries: list[Stored[Entry]]) -> None:
    """Each append names the one before, so a change of leader can neither drop nor repeat one."""
    game_id = entries[0].id
    part = GAMES.part_for(game_id)
    last = await part.last(bus, game_id)
    sequence, version = (last.sequence, last.entry.version) if last else (0, 0)
    for stored in entries:
        if stored.entry.version > version:
            sequence = await bus.store(part.subject(game_id), stored.data, after=sequence)
