"""Planning the carries that turn one arrangement into another."""

import itertools
import math
from collections.abc import Callable, Sequence

from halfboard_board.geometry import SQUARES, Geometry, Place, Point
from halfboard_board.planning.arrangement import Arrangement, PhysicalPiece
from halfboard_board.planning.carry import Carry, Plan
from halfboard_board.planning.parking import Parking
from halfboard_board.planning.path_finder import PathFinder, mask_of

MAX_STEPPED_PLIES = 3


class Planner:
    """A plan depends only on its arguments. Raises `OperatorError` if there is no route."""

    def __init__(self, geometry: Geometry) -> None:
        self.geometry = geometry
        self._path_finder = PathFinder(geometry)
        self._parking = Parking(geometry, self._path_finder)

    def step(self, before: Arrangement, after: Arrangement) -> Plan:
        """Play or undo one move in the order that a person would: captured piece, king, rook."""

        def move_order(piece: PhysicalPiece, _: Point) -> float:
            is_taken, is_returned = after.places[piece] >= SQUARES, before.places[piece] >= SQUARES
            return 0 if is_taken else 3 if is_returned else 1 if piece.type == "k" else 2

        return self._rearrange(before, after, move_order)

    def set_up(self, current: Arrangement, goal: Arrangement) -> Plan:
        """Carry each misplaced piece once, nearest first.

        Where pieces stand on each other's targets in a cycle, one of them is carried twice.
        """
        points = self.geometry.points
        return self._rearrange(
            current, goal, lambda piece, head: math.dist(head, points[current.places[piece]])
        )

    def walk(self, plies: Sequence[Arrangement], start: int, end: int) -> Plan:
        """Play or undo every move between two plies."""
        between = plies[start : end + 1] if start <= end else plies[end : start + 1][::-1]
        return [carry for pair in itertools.pairwise(between) for carry in self.step(*pair)]

    def jump(self, plies: Sequence[Arrangement], start: int, end: int) -> Plan:
        if abs(end - start) <= MAX_STEPPED_PLIES:
            return self.walk(plies, start, end)
        return self.set_up(plies[start], plies[end])

    def _rearrange(
        self,
        current: Arrangement,
        goal: Arrangement,
        order: Callable[[PhysicalPiece, Point], float],
    ) -> Plan:
        occupants, places = current.occupants, dict(current.places)
        pending = {piece: to for piece, to in sorted(goal.places.items()) if places[piece] != to}
        plan: Plan = []
        head = self.geometry.points[0]
        while pending:
            ready = [piece for piece, target in pending.items() if target not in occupants]
            piece = min(ready or pending, key=lambda each: order(each, head))
            source = places[piece]
            # If no target is free, only cycles remain. Moving one piece aside unblocks its cycle.
            target = (
                pending.pop(piece)
                if ready
                else self._temporary_place(occupants, source, pending[piece])
            )
            plan += self._carry(occupants, source, target)
            occupants[target], places[piece] = occupants.pop(source), target
            head = plan[-1].path[-1]
        return plan

    def _temporary_place(
        self, occupants: dict[Place, PhysicalPiece], source: Place, target: Place
    ) -> Place:
        points = self.geometry.points
        return min(
            (place for place in range(len(points)) if place not in occupants),
            key=lambda place: sum(
                math.dist(points[place], points[end]) for end in (source, target)
            ),
        )

    def _carry(self, occupants: dict[Place, PhysicalPiece], source: Place, target: Place) -> Plan:
        if path := self._path_finder.route(source, target, mask_of(occupants) & ~(1 << source)):
            return [Carry(occupants[source], target, path)]
        return self._parking.carry_through(occupants, source, target)
