"""A second opinion on every plan. It shares no code with the planner, on purpose."""

import itertools
from collections.abc import Mapping

from halfboard_board.geometry import Geometry, Point
from halfboard_board.planning.arrangement import Wood
from halfboard_board.planning.carry import Plan


class Collision(Exception):
    pass


def check_plan(plan: Plan, standing: Mapping[Wood, Point], geometry: Geometry) -> None:
    """Raise `Collision` unless the plan can be carried out on pieces that stand so."""
    discs = dict(standing)
    for wood, target, path in plan:
        if (discs.pop(wood), geometry.points[target]) != (path[0], path[-1]):
            raise Collision(f"the {wood.home} piece is not carried from its place to its target")
        for start, end in itertools.pairwise(path):
            check_sweep(start, end, discs, geometry)
        discs[wood] = path[-1]


def check_sweep(start: Point, end: Point, discs: Mapping[Wood, Point], geometry: Geometry) -> None:
    """Raise `Collision` if a piece dragged in a straight line would meet a disc or a limit."""
    if not geometry.reaches(end):
        raise Collision(f"{end} is out of bounds")
    origin, stroke = complex(*start), complex(*end) - complex(*start)
    length = abs(stroke)
    heading = stroke / length if length else 1
    for wood, centre in discs.items():
        # Turned so that the stroke runs along the real axis, from 0 to its length.
        turned = (complex(*centre) - origin) / heading
        if abs(turned - min(max(turned.real, 0), length)) <= geometry.piece_mm:
            raise Collision(f"the way from {start} to {end} hits the {wood.home} piece")
