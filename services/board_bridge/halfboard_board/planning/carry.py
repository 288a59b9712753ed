"""A carry is one piece dragged along a path to a square or a slot. A plan is a list of them."""

from typing import NamedTuple

from halfboard_board.geometry import Place, Point
from halfboard_board.planning.arrangement import PhysicalPiece


class Carry(NamedTuple):
    piece: PhysicalPiece
    target: Place
    path: tuple[Point, ...]
    """From where the piece stands to the target's centre."""


Plan = list[Carry]
