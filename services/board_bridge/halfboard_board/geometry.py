"""The machine's dimensions, in millimetres. The defaults are those of the reference board."""

import itertools
import math
from functools import cached_property
from typing import Annotated, Literal, cast

import chess
from msgspec import Meta, Struct

from halfboard.rules.types import COLORS, Color, PieceType

SQUARES = 64
PLACES = 96
SIDE_PIECE_TYPES = cast(tuple[PieceType, ...], tuple("rrbbnnqk" + "p" * 8))

Millimetres = Annotated[float, Meta(ge=-5000, le=5000)]
Point = tuple[Millimetres, Millimetres]
Place = int
"""A square as python-chess numbers it, or 64 plus a slot's position in `Geometry.slots`."""

_Length = Annotated[float, Meta(ge=5, le=300)]
_Switch = Annotated[str, Meta(pattern=r"^M[0-9]{1,2}( [SP][0-9]{1,5})?$(?!\n)")]


class Slot(Struct, frozen=True, forbid_unknown_fields=True):
    color: Color
    type: PieceType
    at: Point


class ControllerSettings(Struct, frozen=True, forbid_unknown_fields=True):
    baud: Annotated[int, Meta(ge=1200, le=4_000_000)] = 115_200
    offset: Point = (-521.0, -421.0)
    """Where the geometry's origin lies in GRBL's machine coordinates."""
    feed: Annotated[int, Meta(ge=10, le=100_000)] = 3000
    """The speed of a carry, in millimetres a minute."""
    magnet_on: _Switch = "M8"
    magnet_off: _Switch = "M9"
    dwell_ms: Annotated[int, Meta(ge=0, le=1000)] = 100


def _reference_slots() -> tuple[Slot, ...]:
    columns: dict[Color, tuple[float, float]] = {"w": (76.2, 38.1), "b": (444.5, 482.6)}
    return tuple(
        Slot(color, kind, (columns[color][n // 8], round(112.27 + n % 8 * 38.1, 3)))
        for color in COLORS
        for n, kind in enumerate(SIDE_PIECE_TYPES)
    )


class Geometry(Struct, frozen=True, forbid_unknown_fields=True, dict=True):
    """Raises `ValueError` for dimensions that no board can have."""

    format: Literal[1] = 1
    square_mm: _Length = 38.1
    piece_mm: _Length = 19.0
    a1: Point = (127.0, 112.27)
    travel: Point = (520.0, 420.0)
    """The head can travel from the origin to this corner."""
    controller: ControllerSettings = ControllerSettings()
    slots: tuple[Slot, ...] = _reference_slots()

    def __post_init__(self) -> None:
        if self.piece_mm > self.square_mm - 1:
            raise ValueError("piece_mm must be at least 1 mm less than square_mm")
        for color in COLORS:
            if sorted(slot.type for slot in self.slots if slot.color == color) != sorted(
                SIDE_PIECE_TYPES
            ):
                raise ValueError(f"colour {color} needs one slot for each of its 16 pieces")
        for place, point in enumerate(self.points):
            if not self.reaches(point):
                raise ValueError(f"{place_name(place)} at {point} lies outside travel")
        for (a, here), (b, there) in itertools.combinations(enumerate(self.points), 2):
            if math.dist(here, there) < self.piece_mm + 0.5:
                raise ValueError(f"pieces on {place_name(a)} and {place_name(b)} would touch")

    @cached_property
    def points(self) -> tuple[Point, ...]:
        """The centre of each place."""
        x, y = self.a1
        squares = [
            (
                round(x + chess.square_file(square) * self.square_mm, 3),
                round(y + chess.square_rank(square) * self.square_mm, 3),
            )
            for square in chess.SQUARES
        ]
        return (*squares, *(slot.at for slot in self.slots))

    def reaches(self, point: Point) -> bool:
        return 0 <= point[0] <= self.travel[0] and 0 <= point[1] <= self.travel[1]

    def slots_for(self, color: Color, kind: PieceType) -> list[Place]:
        numbered = enumerate(self.slots, SQUARES)
        return [place for place, slot in numbered if (slot.color, slot.type) == (color, kind)]

    def measures(self) -> dict[str, object]:
        """Return what `halfboard board geometry` prints."""
        return {
            "squareMm": self.square_mm,
            "pieceMm": self.piece_mm,
            "squares": dict(zip(chess.SQUARE_NAMES, self.points[:SQUARES], strict=True)),
            "slots": self.slots,
        }


def place_name(place: Place) -> str:
    return chess.square_name(place) if place < SQUARES else f"slot {place - SQUARES + 1}"
