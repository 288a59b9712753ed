"""From one arrangement to another."""

import itertools
import math
from collections.abc import Callable, Sequence

from halfboard_board.geometry import SQUARES, Geometry, Place, Point
from halfboard_board.planning.arrangement import Arrangement, Wood
from halfboard_board.planning.carry import Carry, Plan
from halfboard_board.planning.parking import Parking
from halfboard_board.planning.router import Router, mask_of

MAX_STEPPED_PLIES = 3


class Planner:
    """A plan depends only on its arguments. Raises `OperatorError` if there is no route."""

    def __init__(self, geometry: Geometry) -> None:
        self.geometry = geometry
        self._router = Router(geometry)
        self._parking = Parking(geometry, self._router)

    def step(self, before: Arrangement, after: Arrangement) -> Plan:
        """Play one move, or undo it, in a player's order: a taken piece first, king before rook."""

        def manners(wood: Wood, _: Point) -> float:
            is_taken, is_returned = after.places[wood] >= SQUARES, before.places[wood] >= SQUARES
            return 0 if is_taken else 3 if is_returned else 1 if wood.type == "k" else 2

        return self._rearrange(before, after, manners)

    def set_up(self, current: Arrangement, goal: Arrangement) -> Plan:
        """Carry each misplaced piece once, and one of each cycle twice; the nearest goes next."""
        points = self.geometry.points
        return self._rearrange(
            current, goal, lambda wood, head: math.dist(head, points[current.places[wood]])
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
        self, current: Arrangement, goal: Arrangement, order: Callable[[Wood, Point], float]
    ) -> Plan:
        occupants, places = current.occupants, dict(current.places)
        pending = {wood: to for wood, to in sorted(goal.places.items()) if places[wood] != to}
        plan: Plan = []
        head = self.geometry.points[0]
        while pending:
            ready = [wood for wood, target in pending.items() if target not in occupants]
            wood = min(ready or pending, key=lambda each: order(each, head))
            source = places[wood]
            # With none ready only cycles are left, and parking one piece opens its whole cycle.
            target = pending.pop(wood) if ready else self._lay_by(occupants, source, pending[wood])
            plan += self._carry(occupants, source, target)
            occupants[target], places[wood] = occupants.pop(source), target
            head = plan[-1].path[-1]
        return plan

    def _lay_by(self, occupants: dict[Place, Wood], source: Place, target: Place) -> Place:
        points = self.geometry.points
        return min(
            (place for place in range(len(points)) if place not in occupants),
            key=lambda place: sum(
                math.dist(points[place], points[end]) for end in (source, target)
            ),
        )

    def _carry(self, occupants: dict[Place, Wood], source: Place, target: Place) -> Plan:
        if path := self._router.route(source, target, mask_of(occupants) & ~(1 << source)):
            return [Carry(occupants[source], target, path)]
        return self._parking.carry_through(occupants, source, target)
