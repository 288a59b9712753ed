"""Finding paths between the pieces. Sets of places are bit masks, which keeps planning quick."""

import functools
import heapq
import itertools
import math
from collections.abc import Iterable

from halfboard_board.geometry import Geometry, Place, Point

MARGIN_MM = 0.02
"""The gap kept between bases, so that rounding in the G-code cannot make them touch."""

Mask = int
Path = tuple[Point, ...]

_CACHED_SEGMENTS = 50_000


def mask_of(places: Iterable[Place]) -> Mask:
    return sum(1 << place for place in set(places))


class PathFinder:
    def __init__(self, geometry: Geometry) -> None:
        self._points = geometry.points
        self._reach = geometry.piece_mm + MARGIN_MM
        self.swept = functools.lru_cache(_CACHED_SEGMENTS)(self._swept)
        self._lattice = self._build_lattice(geometry)

    def route(self, source: Place, target: Place, obstacles: Mask) -> Path | None:
        """Return a path that touches none of the obstacles, if there is one."""
        return self.least_obstructed(source, target, walls=obstacles, movable=0)

    def least_obstructed(
        self, source: Place, target: Place, *, walls: Mask, movable: Mask
    ) -> Path | None:
        """Return a path that touches none of `walls`, and as few movable pieces as it can."""
        start, goal = self._points[source], self._points[target]
        if not self.swept(start, goal) & (walls | movable):
            return start, goal
        steps = self._search(start, goal, walls, movable)
        return self.straightened(steps, walls | movable) if steps else None

    def touched(self, path: Path) -> Mask:
        """Return the places on which a piece would be in this path's way."""
        return functools.reduce(int.__or__, itertools.starmap(self.swept, itertools.pairwise(path)))

    def straightened(self, steps: list[Point], obstacles: Mask) -> Path:
        """Leave out each corner that can be cut: the gantry slows for every one."""
        path = [steps[0]]
        for corner, following in itertools.pairwise(steps[1:]):
            if self.swept(path[-1], following) & obstacles:
                path.append(corner)
        return (*path, steps[-1])

    def _search(self, start: Point, goal: Point, walls: Mask, movable: Mask) -> list[Point] | None:
        """A* over the lattice."""
        came_from: dict[Point, Point] = {}
        costs = {start: 0.0}
        frontier = [(0.0, 0.0, start)]
        while frontier:
            _, cost, here = heapq.heappop(frontier)
            if here == goal:
                steps = [goal]
                while steps[-1] != start:
                    steps.append(came_from[steps[-1]])
                return steps[::-1]
            if cost > costs[here]:
                continue
            for there, length, swept in self._lattice[here]:
                if swept & walls:
                    continue
                further = cost + length + 10 * self._reach * (swept & movable).bit_count()
                if further < costs.get(there, math.inf):
                    costs[there], came_from[there] = further, here
                    heapq.heappush(frontier, (further + math.dist(there, goal), further, there))
        return None

    def _swept(self, start: Point, end: Point) -> Mask:
        (x0, y0), (x1, y1), reach = start, end, self._reach
        left, right = min(x0, x1) - reach, max(x0, x1) + reach
        near, far = min(y0, y1) - reach, max(y0, y1) + reach
        dx, dy = x1 - x0, y1 - y0
        squared = dx * dx + dy * dy or 1
        swept = 0
        for place, (x, y) in enumerate(self._points):
            if left < x < right and near < y < far:
                along = max(0, min(1, ((x - x0) * dx + (y - y0) * dy) / squared))
                if math.hypot(x0 + along * dx - x, y0 + along * dy - y) < reach:
                    swept |= 1 << place
        return swept

    def _build_lattice(self, geometry: Geometry) -> dict[Point, list[tuple[Point, float, Mask]]]:
        """Lanes run through every place, and half a square to each side of it."""
        half = geometry.square_mm / 2

        def lanes(axis: int) -> list[float]:
            centres = {point[axis] for point in self._points}
            beside = {round(centre + shift, 3) for centre in centres for shift in (-half, half)}
            return sorted(lane for lane in centres | beside if 0 <= lane <= geometry.travel[axis])

        xs, ys = lanes(0), lanes(1)
        lattice: dict[Point, list[tuple[Point, float, Mask]]] = {(x, y): [] for x in xs for y in ys}
        for (i, x), (j, y) in itertools.product(enumerate(xs), enumerate(ys)):
            for di, dj in ((0, 1), (1, -1), (1, 0), (1, 1)):
                if i + di < len(xs) and 0 <= j + dj < len(ys):
                    here, there = (x, y), (xs[i + di], ys[j + dj])
                    length, swept = math.dist(here, there), self._swept(here, there)
                    lattice[here].append((there, length, swept))
                    lattice[there].append((here, length, swept))
        return lattice
