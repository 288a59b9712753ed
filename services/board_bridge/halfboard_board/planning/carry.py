"""The one thing that the gantry does."""

from typing import NamedTuple

from halfboard_board.geometry import Place, Point
from halfboard_board.planning.arrangement import Wood


class Carry(NamedTuple):
    wood: Wood
    target: Place
    path: tuple[Point, ...]
    """From where the piece stands to the target's centre."""


Plan = list[Carry]
