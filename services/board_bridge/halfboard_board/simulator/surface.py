"""The simulated board's surface: round pieces on top, and the magnet underneath."""

import math

from halfboard_board.geometry import Geometry, Place, Point
from halfboard_board.planning.arrangement import Arrangement, PhysicalPiece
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
        self.held: PhysicalPiece | None = None
        self._centres = {point: place for place, point in enumerate(geometry.points)}

    def lay_out(self, arrangement: Arrangement) -> None:
        points = self.geometry.points
        self.positions = {piece: points[place] for piece, place in arrangement.places.items()}

    def move_head(self, to: Point) -> None:
        others = {piece: at for piece, at in self.positions.items() if piece != self.held}
        # A live magnet with no piece on it would drag any that it passed beneath.
        check_sweep(self.head, to, others if self.magnet else {}, self.geometry)
        self.head = to
        if self.held:
            self.positions[self.held] = to

    def grip(self) -> None:
        self.magnet, self.held = True, self.piece_near(self.head)

    def release(self) -> None:
        held, self.magnet, self.held = self.held, False, None
        if held and self._place_near(self.head, DROP_TOLERANCE_MM) is None:
            raise Collision(f"the {held.home} piece is dropped at {self.head}, off any place")

    def lose_grip(self) -> None:
        """Switch the magnet off, leaving any held piece wherever it is."""
        self.magnet, self.held = False, None

    def piece_near(self, point: Point, within: float = GRIP_MM) -> PhysicalPiece | None:
        return next((w for w, at in self.positions.items() if math.dist(at, point) <= within), None)

    def lift(self, piece: PhysicalPiece) -> None:
        """Lift a piece off the surface."""
        self.positions.pop(piece, None)
        if piece == self.held:
            self.lose_grip()

    def put(self, piece: PhysicalPiece, at: Point) -> None:
        """Set a piece down by hand, from wherever it was."""
        others = {other: centre for other, centre in self.positions.items() if other != piece}
        check_sweep(at, at, others, self.geometry)
        self.lift(piece)
        self.positions[piece] = at

    def places(self) -> dict[PhysicalPiece, Place]:
        """Return the pieces that stand where a sensor finds them."""
        found = {piece: self._place_near(at, GRIP_MM) for piece, at in self.positions.items()}
        return {piece: place for piece, place in found.items() if place is not None}

    def _place_near(self, point: Point, within: float) -> Place | None:
        if point in self._centres:
            return self._centres[point]
        return next((p for at, p in self._centres.items() if math.dist(at, point) <= within), None)
