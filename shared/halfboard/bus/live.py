"""An index of the unfinished games, so that nobody has to search the log for them.

A marker is written before a seat is taken, and removed after the game's result is published. So
after a crash the index may list a finished game, but never lacks an unfinished one.
"""

from collections.abc import Collection
from contextlib import suppress
from typing import Self

import msgspec

from halfboard.bus.batches import read_batches
from halfboard.bus.connection import Bus, Conflict
from halfboard.bus.log_stream import address
from halfboard.game.events import Created, Entry, Seated
from halfboard.game.evolve import apply

STREAM = "LIVE"

# In place of a player's id, for the markers of challenges and of standing offers.
_INVITED = "invited-"
_LOBBY = "lobby"


class _Marker(msgspec.Struct):
    idle_until: int = 0
    format: int = 1


_markers = msgspec.json.Decoder(_Marker)


class LiveGames:
    def __init__(self, bus: Bus) -> None:
        self._bus = bus

    @classmethod
    async def open(cls, bus: Bus) -> Self:
        await bus.declare_stream(STREAM, "live.>", max_msgs_per_subject=1)
        return cls(bus)

    async def add(self, game_id: str, player: str) -> None:
        with suppress(Conflict):
            await self._store(game_id, player, _Marker(), after=0)

    async def add_for(self, entry: Entry) -> None:
        """Mark the game for each person whom the entry seats or invites, and for the lobby."""
        first = entry.events[0]
        if isinstance(first, Created) and first.public and apply(None, entry).is_standing_offer:
            await self.add(entry.game, _LOBBY)
        for event in entry.events:
            if isinstance(event, Seated) and not event.seat.bot:
                await self.add(entry.game, event.seat.player)
            elif isinstance(event, Created) and event.invited:
                await self.add(entry.game, _INVITED + event.invited)

    async def set_idle_until(self, game_id: str, player: str, moment: int) -> None:
        """Record that the game has no deadline before then; 0 takes that back.

        A game's calls must all name the same player.
        """
        await self._store(game_id, player, _Marker(moment), after=None)

    async def remove(self, game_id: str) -> None:
        await self._bus.purge(STREAM, f"live.{address(game_id)}.*")

    async def ids(self, player: str) -> set[str]:
        subjects = await self._bus.subjects(STREAM, f"live.*.*.{player}")
        return {subject.split(".")[2] for subject in subjects}

    async def invitations(self, player: str) -> set[str]:
        """Return the games that began as a challenge to the player, even if they have accepted."""
        return await self.ids(_INVITED + player)

    async def remove_offer(self, game_id: str) -> None:
        await self._bus.purge(STREAM, f"live.{address(game_id)}.{_LOBBY}")

    async def offers(self) -> list[str]:
        """Return the standing offers, oldest first, with any that are taken but not removed yet."""
        if not await self.ids(_LOBBY):  # the usual case, and cheaper than a read
            return []
        batches = read_batches(self._bus, STREAM, f"live.*.*.{_LOBBY}")
        return [each.subject.split(".")[2] async for batch in batches for each in batch]

    async def idle_until(self, partitions: Collection[int]) -> dict[str, int]:
        """Return every game of these partitions, with when it is next due or else 0."""
        wanted = set(map(str, partitions))
        only = next(iter(wanted)) if len(wanted) == 1 else "*"
        games: dict[str, int] = {}
        async for batch in read_batches(self._bus, STREAM, f"live.{only}.>"):
            for message in batch:
                _, partition, game_id, _ = message.subject.split(".")
                if partition in wanted:
                    moment = _markers.decode(message.data).idle_until
                    games[game_id] = max(moment, games.get(game_id, 0))
        return games

    async def _store(
        self, game_id: str, player: str, marker: _Marker, *, after: int | None
    ) -> None:
        subject = f"live.{address(game_id)}.{player}"
        await self._bus.store(subject, msgspec.json.encode(marker), after=after)
