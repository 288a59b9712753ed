"""The simulated controller's motors: its queue of straight motions, and its homing cycle."""

import math
from collections import deque

from halfboard_board.geometry import Point
from halfboard_board.simulator.surface import Surface

RAPID_FEED = 12_000
MAX_QUEUED_MOTIONS = 15
HOMING_SEARCH = 1.5
"""GRBL looks for a switch over this many times an axis's maximum travel."""

STOCK_SETTINGS = {10: 1, 13: 0, 20: 0, 22: 0, 32: 0, 110: 500, 111: 500, 130: 200, 131: 200}
"""What a newly flashed GRBL 1.1h has for the settings that matter to a board."""


class Motors:
    def __init__(self, surface: Surface) -> None:
        controller, travel = surface.geometry.controller, surface.geometry.travel
        rate = max(RAPID_FEED, controller.feed)
        x, y = (abs(offset) + span for offset, span in zip(controller.offset, travel, strict=True))
        self.settings: dict[int, float] = {**STOCK_SETTINGS, 22: 1, 110: rate, 111: rate}
        """GRBL's `$` settings. They begin as ones that suit the geometry."""
        self.settings |= {130: x, 131: y}
        self.homes_z = False
        """Whether the firmware homes Z first, as it does unless it is recompiled."""
        self.queue: deque[tuple[Point, float]] = deque()
        self._surface = surface

    def is_beyond_soft_limits(self, goal: Point) -> bool:
        offset, settings = self._surface.geometry.controller.offset, self.settings
        is_within = all(-settings[130 + n] <= goal[n] + offset[n] <= 0 for n in (0, 1))
        return bool(settings[20]) and not is_within

    def seek_switches(self) -> bool:
        """Queue the homing motion, and return whether it will end at the switches."""
        head, switches = self._surface.head, self._surface.geometry.travel
        x, y = (min(switches[n], head[n] + HOMING_SEARCH * self.settings[130 + n]) for n in (0, 1))
        self.queue.append((head if self.homes_z else (x, y), RAPID_FEED))
        return not self.homes_z and (x, y) == switches

    def advance(self, seconds: float) -> None:
        """Move along the first queued motion. Raises `Collision`."""
        (goal, feed), head = self.queue[0], self._surface.head
        feed = min(feed, self.settings[110], self.settings[111])
        share = feed / 60 * seconds / (math.dist(head, goal) or 1e-9)
        if share >= 1:
            self._surface.move_head(self.queue.popleft()[0])
        else:
            x, y = (start + share * (end - start) for start, end in zip(head, goal, strict=True))
            self._surface.move_head((x, y))
