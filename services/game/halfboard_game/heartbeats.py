"""Heartbeats of the game workers, by which they know of each other.

JetStream keeps the latest, so after a restart it tells when the outage began.
"""

import asyncio
from collections.abc import Callable

import msgspec

from halfboard.bus.connection import Bus
from halfboard.bus.endpoint import Topic
from halfboard.eventstore.bucket import Bucket
from halfboard.game.ids import PARTITIONS
from halfboard.stores.games import GAMES
from halfboard.stores.live import LIVE
from halfboard_game.outages import OUTAGES

SEND_SECONDS = 1.5


class Heartbeat(msgspec.Struct, frozen=True):
    at: int
    worker: str = ""
    held: frozenset[int] = frozenset()
    served: tuple[int, ...] = ()
    """For each partition, the last moment at which any worker is known to have held it."""
    is_last: bool = False
    format: int = 1

    @property
    def served_until(self) -> tuple[int, ...]:
        return self.served or (self.at,) * PARTITIONS


PULSE = Bucket("PULSE", "pulse", Heartbeat)
WAITING = Topic("tell.game.waiting", str)
"""Names a worker that cannot store its heartbeat, so that the others know of it when they can."""


async def send(bus: Bus, heartbeat: Heartbeat) -> None:
    """Return once the heartbeat is stored, which proves that moves can be stored too."""
    with bus.reachable():
        async with asyncio.timeout(SEND_SECONDS):
            await _require_leaders(bus)
            await PULSE.put(bus, "game", heartbeat)


async def _require_leaders(bus: Bus) -> None:
    """In a cluster each stream has a leader of its own, and a move may need any of these."""
    if bus.is_replicated:
        needed = (*GAMES.parts, LIVE, OUTAGES, PULSE)
        await asyncio.gather(*(bus.last(it.name, f"{it.prefix}.none") for it in needed))


async def subscribe(bus: Bus, receive: Callable[[Heartbeat], None]) -> None:
    await bus.subscribe(PULSE.everything, lambda message: receive(PULSE.decode(message.data)))


async def last(bus: Bus) -> Heartbeat | None:
    return (await PULSE.get(bus, "game"))[0]
