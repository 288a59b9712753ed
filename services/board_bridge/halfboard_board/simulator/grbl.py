"""A simulation of what a sender sees of GRBL 1.1: its queue, states, alarms and commands."""

import asyncio
import math
import re
from collections import deque
from collections.abc import Callable

from halfboard_board.geometry import Point
from halfboard_board.planning.collisions import Collision
from halfboard_board.simulator.surface import Surface

RAPID_FEED = 12_000
TICK_SECONDS = 0.02
MAX_LINE = 79
MAX_QUEUED_MOTIONS = 15
MAX_RECEIVED_LINES = 10_000

_GREETING = "Grbl 1.1h ['$' for help]"
_MOTION = re.compile(r"(G53)?G([01])X(-?\d+\.?\d*)Y(-?\d+\.?\d*)(?:F(\d+))?")
_DWELL = re.compile(r"G4P(\d+\.?\d*)")
_HARD_LIMIT, _RESET_IN_MOTION = 1, 3
_LOCKED, _TOO_LONG, _UNSUPPORTED, _NO_FEED = "error:9", "error:11", "error:20", "error:22"


class SimulatedGrbl:
    def __init__(self, surface: Surface, send: Callable[[str], None], speed: float) -> None:
        self.received: deque[str] = deque(maxlen=MAX_RECEIVED_LINES)
        self.failures: list[str] = []
        """Events that would have damaged a real board. Each also raises an alarm."""
        self.replies_to_lose = 0
        self.speed = speed
        self._surface = surface
        self._send = send
        self._typed = ""
        self._lines: deque[str] = deque()
        self._motions: deque[tuple[Point, float]] = deque()
        self._feed: float | None = None
        self._dwell: float | None = None
        self._is_locked = True  # until it is homed
        self._is_held = False
        self._woken = asyncio.Event()

    @property
    def state(self) -> str:
        if self._is_locked:
            return "Alarm"
        return "Hold:0" if self._is_held else "Run" if self._motions else "Idle"

    def receive(self, data: bytes) -> None:
        for character in data.decode("latin-1"):
            if character == "?":
                x, y = self._in_machine_coordinates(self._surface.head)
                self._send(f"<{self.state}|MPos:{x:.3f},{y:.3f},0.000|FS:0,0>")
            elif character in "!~":
                self._is_held = character == "!" and not self._is_locked
            elif character == "\x18":
                self.reset()
            elif character in "\r\n":
                self._lines.append(self._typed)
                self._typed = ""
            else:
                self._typed += character
        self._woken.set()

    def alarm(self, code: int = _HARD_LIMIT) -> None:
        self._stop_at_once()
        self._is_locked = True
        self._send(f"ALARM:{code}")

    def reset(self) -> None:
        if self.state == "Run":
            self.alarm(_RESET_IN_MOTION)
        self._stop_at_once()
        self._send(_GREETING)

    def lose_power(self) -> None:
        """Restart as after a brown-out: no alarm is reported, and the position is lost."""
        self._stop_at_once()
        self._is_locked = True
        self._send(_GREETING)

    async def run(self) -> None:
        while True:
            self._woken.clear()
            try:
                self._take_lines()
                is_busy = self._advance(TICK_SECONDS * self.speed)
            except Collision as collision:
                self.failures.append(str(collision))
                self.alarm()
                continue
            await (
                asyncio.sleep(TICK_SECONDS / max(1, self.speed / 20))
                if is_busy
                else self._woken.wait()
            )

    def _stop_at_once(self) -> None:
        self._lines.clear()
        self._motions.clear()
        self._typed, self._feed, self._dwell, self._is_held = "", None, None, False
        self._surface.lose_grip()

    def _advance(self, seconds: float) -> bool:
        """Advance the simulation, and return whether a motion or a dwell was in progress."""
        if self._is_held:
            return False
        if self._motions:
            (goal, feed), head = self._motions[0], self._surface.head
            share = feed / 60 * seconds / (math.dist(head, goal) or 1e-9)
            if share >= 1:
                self._surface.move_head(self._motions.popleft()[0])
            else:
                x, y = (
                    start + share * (end - start) for start, end in zip(head, goal, strict=True)
                )
                self._surface.move_head((x, y))
            return True
        if self._dwell is not None:
            self._dwell -= seconds
            return True
        return False

    def _take_lines(self) -> None:
        while self._lines and (reply := self._answer(self._lines[0])):
            self.received.append(self._lines.popleft())
            if self.replies_to_lose:
                self.replies_to_lose -= 1
            else:
                self._send(reply)

    def _answer(self, line: str) -> str | None:
        """Return the reply, or None while the line has to wait."""
        code = line.replace(" ", "").upper()
        if len(line) > MAX_LINE:
            return _TOO_LONG
        if code in ("$H", "$X"):
            self._is_locked = False
            if code == "$H":
                self._surface.move_head(self._surface.geometry.travel)
            return "ok"
        if code and self._is_locked:
            return _LOCKED
        if code in ("", "G21", "G90", "G94"):
            return "ok"
        if motion := _MOTION.fullmatch(code):
            return self._queue(motion)
        return None if self._motions or self._is_held else self._at_rest(code)

    def _queue(self, motion: re.Match[str]) -> str | None:
        if len(self._motions) >= MAX_QUEUED_MOTIONS:
            return None
        self._feed = float(motion[5]) if motion[5] else self._feed
        feed = RAPID_FEED if motion[2] == "0" else self._feed
        if not feed:
            return _NO_FEED
        # Its work coordinates are the geometry's frame.
        dx, dy = self._surface.geometry.controller.offset if motion[1] else (0, 0)
        self._motions.append(
            ((round(float(motion[3]) - dx, 3), round(float(motion[4]) - dy, 3)), feed)
        )
        return "ok"

    def _at_rest(self, code: str) -> str | None:
        controller = self._surface.geometry.controller
        if dwell := _DWELL.fullmatch(code):
            self._dwell = float(dwell[1]) if self._dwell is None else self._dwell
            if self._dwell > 0:
                return None
            self._dwell = None
        elif code == controller.magnet_on.replace(" ", ""):
            self._surface.grip()
        elif code == controller.magnet_off.replace(" ", ""):
            self._surface.release()
        else:
            return _UNSUPPORTED
        return "ok"

    def _in_machine_coordinates(self, point: Point) -> Point:
        dx, dy = self._surface.geometry.controller.offset
        return point[0] + dx, point[1] + dy
