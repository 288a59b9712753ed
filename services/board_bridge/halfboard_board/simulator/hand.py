"""A player's hand over the simulated board."""

import asyncio
import math

from halfboard.refusal import Refusal
from halfboard_board.geometry import PLACES, SQUARES, Place
from halfboard_board.planning.arrangement import Wood, own_slot
from halfboard_board.planning.collisions import Collision
from halfboard_board.simulator.surface import Surface

IN_THE_AIR_SECONDS = 0.3
"""Long enough for the sensors to see a lift."""


async def move_by_hand(surface: Surface, wood: Wood, place: Place) -> None:
    """Set a piece down. One of the other colour that stands there goes to storage first."""
    geometry = surface.geometry
    was_at, target = surface.discs.get(wood), geometry.points[place]
    victim = surface.disc_near(target)
    if was_at is None or victim == wood:
        return
    if victim and (victim.color == wood.color or place >= SQUARES):
        raise Refusal("bad_request", "Another piece stands there.")
    try:
        if victim:
            surface.lift(wood)
            slots = (
                geometry.points[s] for s in (own_slot(victim, geometry), *range(SQUARES, PLACES))
            )
            surface.put(victim, next(at for at in slots if _is_free(surface, at)))
            await asyncio.sleep(IN_THE_AIR_SECONDS)
        surface.put(wood, target)
    except Collision:
        surface.discs[wood] = was_at
        raise Refusal("bad_request", "Another piece is in the way.") from None


def _is_free(surface: Surface, at: tuple[float, float]) -> bool:
    return all(math.dist(at, disc) > surface.geometry.piece_mm for disc in surface.discs.values())
