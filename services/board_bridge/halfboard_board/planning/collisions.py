"""An independent check of every plan. It deliberately shares no code with the planner."""

import itertools
from collections.abc import Mapping

from halfboard_board.geometry import Geometry, Point
from halfboard_board.planning.arrangement import PhysicalPiece
from halfboard_board.planning.carry import Plan


class Collision(Exception):
    pass


def check_plan(plan: Plan, standing: Mapping[PhysicalPiece, Point], geometry: Geometry) -> None:
    """Raise `Collision` unless the plan is safe for pieces at the `standing` points."""
    positions = dict(standing)
    for piece, target, path in plan:
        if (positions.pop(piece), geometry.points[target]) != (path[0], path[-1]):
            raise Collision(f"the {piece.home} piece is not carried from its place to its target")
        for start, end in itertools.pairwise(path):
            check_sweep(start, end, positions, geometry)
        positions[piece] = path[-1]


def check_sweep(
    start: Point, end: Point, positions: Mapping[PhysicalPiece, Point], geometry: Geometry
) -> None:
    """Raise `Collision` if a piece dragged in a straight line would hit another or a limit."""
    if not geometry.reaches(end):
        raise Collision(f"{end} is out of bounds")
    origin, stroke = complex(*start), complex(*end) - complex(*start)
    length = abs(stroke)
    heading = stroke / length if length else 1
    for piece, centre in positions.items():
        # Turned so that the stroke runs along the real axis, from 0 to its length.
        turned = (complex(*centre) - origin) / heading
        if abs(turned - min(max(turned.real, 0), length)) <= geometry.piece_mm:
            raise Collision(f"the way from {start} to {end} hits the {piece.home} piece")
