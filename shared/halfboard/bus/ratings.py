"""Putting a player's current rating on their seat."""

import asyncio
from contextlib import suppress

from msgspec.structs import replace

from halfboard.bus import contracts
from halfboard.bus.connection import Bus
from halfboard.game.events import Seat
from halfboard.refusal import Refusal
from halfboard.rules.types import Mode

RATING_SECONDS = 1
"""The rating is only shown, so a game waits no longer than this for the archive."""
POLL_SECONDS = 0.05


async def with_rating(bus: Bus, seat: Seat, mode: Mode, *, after_game: str | None = None) -> Seat:
    """Return the seat with its account's rating, once `after_game` has been counted in it."""
    if seat.has_account:
        with suppress(Refusal, TimeoutError):
            async with asyncio.timeout(RATING_SECONDS):
                while after_game and not await _is_archived(bus, after_game):  # noqa: ASYNC110
                    await asyncio.sleep(POLL_SECONDS)
                query = contracts.RatingQuery(seat.player, mode)
                return replace(seat, rating=await contracts.GET_RATING.call(bus, query))
    return seat


async def _is_archived(bus: Bus, game_id: str) -> bool:
    try:
        await contracts.GET_RECORD.call(bus, game_id)
    except Refusal as refusal:
        if refusal.code == "not_archived":
            return False
        raise
    return True
