"""An index of the unfinished games, so that nobody has to search the log for them.

A marker is written before a seat is taken, and removed after the game's result is published. So
after a crash the index may list a finished game, but it lists every unfinished one.
"""

from collections.abc import Collection
from contextlib import suppress

import msgspec

from halfboard.bus.connection import Bus, Conflict
from halfboard.eventstore.bucket import Bucket
from halfboard.game.events import Created, Entry, Seated
from halfboard.game.evolve import apply
from halfboard.game.ids import partition_of

# In place of a player's id, for the markers of challenges and of standing offers.
_INVITED = "invited-"
_LOBBY = "lobby"


class Marker(msgspec.Struct):
    idle_until: int = 0
    format: int = 1


LIVE = Bucket("LIVE", "live", Marker)
"""A key is `<partition>.<game>.<player>`."""


def address(game_id: str) -> str:
    return f"{partition_of(game_id)}.{game_id}"


def marked_by(entry: Entry) -> list[str]:
    """Return each person whom the entry seats or invites, and the lobby if it lists the game."""
    first = entry.events[0]
    marked = [it.seat.player for it in entry.events if isinstance(it, Seated) and not it.seat.bot]
    if isinstance(first, Created) and first.invited:
        marked.append(_INVITED + first.invited)
    if isinstance(first, Created) and first.public and apply(None, entry).is_standing_offer:
        marked.append(_LOBBY)
    return marked


async def add(bus: Bus, game_id: str, player: str) -> None:
    with suppress(Conflict):
        await LIVE.put(bus, f"{address(game_id)}.{player}", Marker(), after=0)


async def set_idle_until(bus: Bus, game_id: str, player: str, moment: int) -> None:
    """Record that the game has no deadline before then; 0 takes that back.

    A game's calls must all name the same player.
    """
    await LIVE.put(bus, f"{address(game_id)}.{player}", Marker(moment))


async def remove(bus: Bus, game_id: str) -> None:
    await LIVE.delete(bus, f"{address(game_id)}.*")


async def remove_offer(bus: Bus, game_id: str) -> None:
    await LIVE.delete(bus, f"{address(game_id)}.{_LOBBY}")


async def games_of(bus: Bus, player: str) -> set[str]:
    return {game_id for _, game_id, _ in await LIVE.keys(bus, f"*.*.{player}")}


async def invitations_to(bus: Bus, player: str) -> set[str]:
    """Return the games that began as a challenge to the player, even if they have accepted."""
    return await games_of(bus, _INVITED + player)


async def offers(bus: Bus) -> list[str]:
    """Return the standing offers, oldest first, with any that are taken but not removed yet."""
    if not await games_of(bus, _LOBBY):  # the usual case, and cheaper than a read
        return []
    return [game_id async for (_, game_id, _), _ in LIVE.items(bus, f"*.*.{_LOBBY}")]


async def idle_until(bus: Bus, partitions: Collection[int]) -> dict[str, int]:
    """Return every game of these partitions, with when it is next due or else 0."""
    wanted = set(map(str, partitions))
    only = next(iter(wanted)) if len(wanted) == 1 else "*"
    games: dict[str, int] = {}
    async for (partition, game_id, _), marker in LIVE.items(bus, f"{only}.>"):
        if partition in wanted:
            games[game_id] = max(marker.idle_until, games.get(game_id, 0))
    return games
