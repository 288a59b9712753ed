"""Finding studies: those of a player, and the one that a game's players share.

It is written before the log. So after a crash it may list a study that does not exist, or that the
player is not in, but it lists every one that they are in.
"""

from contextlib import suppress

import msgspec

from halfboard.bus.connection import Bus, Conflict
from halfboard.eventstore.bucket import Bucket


class Marker(msgspec.Struct):
    study: str
    format: int = 1


STUDY_INDEX = Bucket("STUDY_INDEX", "studies", Marker)
"""A key is `player.<player>.<study>` or `game.<game>`."""


async def add(bus: Bus, player: str, study: str) -> None:
    with suppress(Conflict):  # it is there already, and keeps its place in the order
        await STUDY_INDEX.put(bus, f"player.{player}.{study}", Marker(study), after=0)


async def add_within(bus: Bus, limit: int, player: str, study: str) -> bool:
    """Add the study and return True, unless the player has `limit` others.

    Requests that race all add theirs, and the stream's order then says which ones stay.
    """
    if len(await studies_of(bus, player) - {study}) >= limit:
        return False
    await add(bus, player, study)
    if len(await studies_of(bus, player)) <= limit:
        return True
    if study in [it.study async for _, it in STUDY_INDEX.items(bus, f"player.{player}.*")][:limit]:
        return True
    await remove(bus, player, study)
    return False


async def remove(bus: Bus, player: str, study: str) -> None:
    await STUDY_INDEX.delete(bus, f"player.{player}.{study}")


async def studies_of(bus: Bus, player: str) -> set[str]:
    return {study for *_, study in await STUDY_INDEX.keys(bus, f"player.{player}.*")}
