"""Making way for a piece whose base is too wide to pass between its neighbours."""

import itertools
import math
from collections import deque
from collections.abc import Mapping
from functools import cached_property

from halfboard.runtime.errors import OperatorError
from halfboard_board.geometry import Geometry, Place, place_name
from halfboard_board.planning.arrangement import PhysicalPiece
from halfboard_board.planning.carry import Carry, Plan
from halfboard_board.planning.path_finder import Mask, PathFinder, mask_of


class Parking:
    def __init__(self, geometry: Geometry, path_finder: PathFinder) -> None:
        self._geometry = geometry
        self._path_finder = path_finder

    def carry_through(
        self, occupants: Mapping[Place, PhysicalPiece], source: Place, target: Place
    ) -> Plan:
        """Return a plan that moves the blockers aside, carries the piece, and puts them back."""
        others = mask_of(occupants) & ~mask_of([source])
        walls = 0
        while path := self._path_finder.least_obstructed(
            source, target, walls=walls, movable=others
        ):
            corridor = self._path_finder.touched(path)
            standing = dict(occupants)
            aside: Plan = []
            for blocker in sorted(occupants.keys() - {source}):
                if corridor >> blocker & 1:
                    chain = self._way_out(blocker, standing, corridor, {source, target})
                    if chain is None:
                        walls |= 1 << blocker
                        break
                    aside += self._shift(chain, standing, target)
            else:
                points = self._geometry.points
                back = [Carry(c.piece, points.index(c.path[0]), c.path[::-1]) for c in aside[::-1]]
                return [*aside, Carry(occupants[source], target, path), *back]
        raise OperatorError(f"No way leads from {place_name(source)} to {place_name(target)}.")

    def _way_out(
        self,
        blocker: Place,
        standing: Mapping[Place, PhysicalPiece],
        corridor: Mask,
        avoided: set[Place],
    ) -> list[Place] | None:
        """Return neighbouring places from the blocker to the nearest free one off the corridor."""
        chains, seen = deque([[blocker]]), {blocker, *avoided}
        while chains:
            chain = chains.popleft()
            if chain[-1] not in standing and not corridor >> chain[-1] & 1:
                return chain
            onward = [place for place in self._neighbours[chain[-1]] if place not in seen]
            seen.update(onward)
            chains.extend([*chain, place] for place in onward)
        return None

    def _shift(
        self, chain: list[Place], standing: dict[Place, PhysicalPiece], kept_clear: Place
    ) -> Plan:
        """Move each piece on the chain up to the next one's place, as in a sliding puzzle."""
        stops = [n for n, place in enumerate(chain[:-1]) if place in standing] + [len(chain) - 1]
        carries = []
        for first, last in reversed(list(itertools.pairwise(stops))):
            piece = standing.pop(chain[first])
            steps = [self._geometry.points[place] for place in chain[first : last + 1]]
            path = self._path_finder.straightened(steps, mask_of([*standing, kept_clear]))
            carries.append(Carry(piece, chain[last], path))
            standing[chain[last]] = piece
        return carries

    @cached_property
    def _neighbours(self) -> list[list[Place]]:
        """For each place, those that a piece reaches from it whatever stands elsewhere."""
        points = self._geometry.points
        return [
            [
                b
                for b in sorted(range(len(points)), key=lambda b: math.dist(here, points[b]))
                if a != b and self._path_finder.swept(here, points[b]) == mask_of([a, b])
            ]
            for a, here in enumerate(points)
        ]
