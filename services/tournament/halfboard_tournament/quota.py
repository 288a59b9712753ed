"""The limits on unfinished tournaments."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from halfboard.bus import lease
from halfboard.bus.connection import Bus
from halfboard.refusal import Refusal
from halfboard.tournament.series import successor_id
from halfboard.tournament.state import Tournament
from halfboard_tournament.registry import Registry

MAX_UNFINISHED_AN_ORGANISER = 20
MAX_UNFINISHED = 1000


class Quota:
    def __init__(self, bus: Bus, registry: Registry) -> None:
        self._bus = bus
        self._registry = registry
        self._queue = asyncio.Lock()

    @asynccontextmanager
    async def room_for(self, tournament_id: str, organiser: str) -> AsyncIterator[None]:
        """Raise `Refusal`, or keep every replica from adding a tournament until the block ends."""
        async with self._queue, lease.holding(self._bus, "tournaments"):
            _require_room(await self._registry.all(), tournament_id, organiser)
            yield


def _require_room(tournaments: list[Tournament], new_id: str, organiser: str) -> None:
    held = {it.id: it.organiser for it in tournaments if not it.finished}
    known = {it.id for it in tournaments}
    for each in tournaments:
        # The director creates next week's a moment after this week's has started.
        if each.status == "active" and (coming := successor_id(each)) and coming not in known:
            held[coming] = each.organiser
    if new_id in held:  # the request is a retry
        return
    if list(held.values()).count(organiser) >= MAX_UNFINISHED_AN_ORGANISER:
        most = MAX_UNFINISHED_AN_ORGANISER
        raise Refusal("quota_exceeded", f"You have {most} unfinished tournaments already.")
    if len(held) >= MAX_UNFINISHED:
        raise Refusal("at_capacity", "The server has as many tournaments as it can run.")
