"""Discs on a table, a magnet under it, and a hand above."""

import math

from halfboard_board.geometry import Geometry, Place, Point
from halfboard_board.planning.arrangement import Arrangement, Wood
from halfboard_board.planning.collisions import Collision, check_sweep

GRIP_MM = 3.0
"""How far from a piece's centre the magnet or a sensor still finds it."""
DROP_TOLERANCE_MM = 0.05


class Surface:
    """Raises `Collision` for what would harm a real board."""

    def __init__(self, geometry: Geometry, arrangement: Arrangement) -> None:
        self.geometry = geometry
        self.lay_out(arrangement)
        self.head: Point = (0.0, 0.0)
        self.magnet = False
        self.held: Wood | None = None
        self._centres = {point: place for place, point in enumerate(geometry.points)}

    def lay_out(self, arrangement: Arrangement) -> None:
        points = self.geometry.points
        self.discs = {wood: points[place] for wood, place in arrangement.places.items()}

    def move_head(self, to: Point) -> None:
        others = {wood: at for wood, at in self.discs.items() if wood != self.held}
        # A live magnet with no piece on it would drag any that it passed beneath.
        check_sweep(self.head, to, others if self.magnet else {}, self.geometry)
        self.head = to
        if self.held:
            self.discs[self.held] = to

    def grip(self) -> None:
        self.magnet, self.held = True, self.disc_near(self.head)

    def release(self) -> None:
        held, self.magnet, self.held = self.held, False, None
        if held and self._place_near(self.head, DROP_TOLERANCE_MM) is None:
            raise Collision(f"the {held.home} piece is dropped at {self.head}, off any place")

    def lose_grip(self) -> None:
        """The piece stays wherever it is."""
        self.magnet, self.held = False, None

    def disc_near(self, point: Point, within: float = GRIP_MM) -> Wood | None:
        return next((w for w, at in self.discs.items() if math.dist(at, point) <= within), None)

    def lift(self, wood: Wood) -> None:
        """Take a piece into the hand."""
        self.discs.pop(wood, None)
        if wood == self.held:
            self.lose_grip()

    def put(self, wood: Wood, at: Point) -> None:
        """Set a piece down by hand, from wherever it was."""
        others = {other: centre for other, centre in self.discs.items() if other != wood}
        check_sweep(at, at, others, self.geometry)
        self.lift(wood)
        self.discs[wood] = at

    def places(self) -> dict[Wood, Place]:
        """Return the pieces that stand where a sensor finds them."""
        found = {wood: self._place_near(at, GRIP_MM) for wood, at in self.discs.items()}
        return {wood: place for wood, place in found.items() if place is not None}

    def _place_near(self, point: Point, within: float) -> Place | None:
        if point in self._centres:
            return self._centres[point]
        return next((p for at, p in self._centres.items() if math.dist(at, point) <= within), None)
