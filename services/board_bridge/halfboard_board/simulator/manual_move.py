"""Moving a simulated piece as a player would by hand."""

import asyncio
import math

from halfboard.refusal import Refusal
from halfboard_board.geometry import PLACES, SQUARES, Place
from halfboard_board.planning.arrangement import PhysicalPiece, own_slot
from halfboard_board.planning.collisions import Collision
from halfboard_board.simulator.surface import Surface

LIFT_SECONDS = 0.3
"""Long enough for the sensors to see a lift."""


async def move_by_hand(surface: Surface, piece: PhysicalPiece, place: Place) -> None:
    """Move a piece to a place. An opposing piece that stands there is put in a slot first."""
    geometry = surface.geometry
    was_at, target = surface.positions.get(piece), geometry.points[place]
    victim = surface.piece_near(target)
    if was_at is None or victim == piece:
        return
    if victim and (victim.color == piece.color or place >= SQUARES):
        raise Refusal("bad_request", "Another piece stands there.")
    try:
        if victim:
            surface.lift(piece)
            slots = (
                geometry.points[s] for s in (own_slot(victim, geometry), *range(SQUARES, PLACES))
            )
            surface.put(victim, next(at for at in slots if _is_free(surface, at)))
            await asyncio.sleep(LIFT_SECONDS)
        surface.put(piece, target)
    except Collision:
        surface.positions[piece] = was_at
        raise Refusal("bad_request", "Another piece is in the way.") from None


def _is_free(surface: Surface, at: tuple[float, float]) -> bool:
    return all(
        math.dist(at, other) > surface.geometry.piece_mm for other in surface.positions.values()
    )
