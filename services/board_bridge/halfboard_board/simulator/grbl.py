"""A simulation of what a sender sees of GRBL 1.1: its queue, states, alarms and commands."""

import asyncio
import re
from collections import deque
from collections.abc import Callable

from halfboard_board.geometry import Point
from halfboard_board.planning.collisions import Collision
from halfboard_board.simulator.motors import MAX_QUEUED_MOTIONS, RAPID_FEED, Motors
from halfboard_board.simulator.surface import Surface

TICK_SECONDS = 0.02
BOOTLOADER_SECONDS = 1
MAX_LINE = 79
MAX_RECEIVED_LINES = 10_000

_MOTION = re.compile(r"(G53)?G([01])X(-?\d+\.?\d*)Y(-?\d+\.?\d*)(?:F(\d+))?")
_DWELL = re.compile(r"G4P(\d+\.?\d*)")
_RESET, _DOOR = "\x18", "\x84"
_HARD_LIMIT, _SOFT_LIMIT, _RESET_IN_MOTION = 1, 2, 3
_RESET_IN_HOMING, _DOOR_IN_HOMING, _NO_SWITCH = 6, 7, 9
_DISABLED, _LOCKED, _TOO_LONG = "error:5", "error:9", "error:11"
_UNSUPPORTED, _NO_FEED = "error:20", "error:22"


class SimulatedGrbl:
    def __init__(self, surface: Surface, send: Callable[[str], None], speed: float) -> None:
        self.received: deque[str] = deque(maxlen=MAX_RECEIVED_LINES)
        self.failures: list[str] = []
        """Events that would have damaged a real board. Each also raises an alarm."""
        self.greeting = "Grbl 1.1h ['$' for help]"
        self.replies_to_lose = 0
        self.speed = speed
        self.motors = Motors(surface)
        self._surface = surface
        self._send = send
        self._typed = ""
        self._lines: deque[str] = deque()
        self._feed: float | None = None
        self._dwell: float | None = None
        self._is_locked = True  # until it is homed
        self._awaits_reset = False
        self._is_homing = self._finds_switches = False
        self._pause: str | None = None
        self._boot: asyncio.TimerHandle | None = None
        self._woken = asyncio.Event()

    @property
    def state(self) -> str:
        if self._is_homing:
            return "Home"
        if self._is_locked:
            return "Alarm"
        return self._pause or ("Run" if self.motors.queue else "Idle")

    def receive(self, data: bytes) -> None:
        for character in data.decode("latin-1"):
            if self._boot:
                self.enter_bootloader()
            elif character == _RESET:
                self.reset()
            elif character == _DOOR:
                self._open_door()
            elif not (self._awaits_reset or self._is_homing):
                self._take(character)
        self._woken.set()

    def alarm(self, code: int = _HARD_LIMIT) -> None:
        """After a limit's alarm it heeds nothing but a reset. After any other it resets itself."""
        self._stop_at_once()
        self._is_locked = True
        self._awaits_reset = code in (_HARD_LIMIT, _SOFT_LIMIT)
        self._send(f"ALARM:{code}")
        self._send("[MSG:Reset to continue]" if self._awaits_reset else self.greeting)

    def reset(self) -> None:
        if self.state in ("Run", "Home"):
            self.alarm(_RESET_IN_HOMING if self._is_homing else _RESET_IN_MOTION)
        else:
            self._stop_at_once()
            self._send(self.greeting)

    def lose_power(self) -> None:
        """Restart as after a brown-out: no alarm is reported, and the position is lost."""
        self._stop_at_once()
        self._is_locked, self._boot = True, None
        self._send(self.greeting)

    def enter_bootloader(self) -> None:
        """Restart as a Mega 2560 does when its port is opened. Every byte puts GRBL's start off."""
        self._stop_at_once()
        if self._boot:
            self._boot.cancel()
        self._boot = asyncio.get_running_loop().call_later(BOOTLOADER_SECONDS, self.lose_power)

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

    def _take(self, character: str) -> None:
        if character == "?":
            x, y = self._in_machine_coordinates(self._surface.head)
            self._send(f"<{self.state}|MPos:{x:.3f},{y:.3f},0.000|FS:0,0>")
        elif character in "!~":
            is_held = character == "!" and not self._is_locked
            self._pause = (self._pause or "Hold:0") if is_held else None
        elif character in "\r\n":
            self._lines.append(self._typed)
            self._typed = ""
        else:
            self._typed += character

    def _open_door(self) -> None:
        if self._is_homing:
            self.alarm(_DOOR_IN_HOMING)
        elif not self._is_locked:
            self._pause = "Door:0"
            self._surface.lose_grip()

    def _stop_at_once(self) -> None:
        self._lines.clear()
        self.motors.queue.clear()
        self._typed, self._feed, self._dwell, self._pause = "", None, None, None
        self._is_homing = self._awaits_reset = False
        self._surface.lose_grip()

    def _advance(self, seconds: float) -> bool:
        """Advance the simulation, and return whether a motion or a dwell was in progress."""
        if self._pause:
            return False
        if self.motors.queue:
            self.motors.advance(seconds)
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
        """Return the reply, or None if the line has to wait or has raised an alarm."""
        code = line.replace(" ", "").upper()
        if len(line) > MAX_LINE:
            return _TOO_LONG
        if code.startswith("$"):
            return self._system_command(code)
        if code and self._is_locked:
            return _LOCKED
        if code in ("", "G21", "G90", "G94"):
            return "ok"
        if motion := _MOTION.fullmatch(code):
            return self._queue(motion)
        return None if self.motors.queue or self._pause else self._at_rest(code)

    def _system_command(self, code: str) -> str | None:
        if code == "$H":
            return self._home() if self.motors.settings[22] else _DISABLED
        if code == "$$":
            for number, value in self.motors.settings.items():
                self._send(f"${number}={value:.3f}" if number >= 100 else f"${number}={value}")
        elif code == "$X":
            self._is_locked = False
        else:
            return _UNSUPPORTED
        return "ok"

    def _home(self) -> str | None:
        if not self._is_homing:
            self._is_homing, self._finds_switches = True, self.motors.seek_switches()
        if self.motors.queue:
            return None
        if not self._finds_switches:
            self.alarm(_NO_SWITCH)
            return None
        self._is_homing = self._is_locked = False
        return "ok"

    def _queue(self, motion: re.Match[str]) -> str | None:
        if len(self.motors.queue) >= MAX_QUEUED_MOTIONS:
            return None
        self._feed = float(motion[5]) if motion[5] else self._feed
        feed = RAPID_FEED if motion[2] == "0" else self._feed
        if not feed:
            return _NO_FEED
        # Its work coordinates are the geometry's frame.
        dx, dy = self._surface.geometry.controller.offset if motion[1] else (0, 0)
        goal = round(float(motion[3]) - dx, 3), round(float(motion[4]) - dy, 3)
        if self.motors.is_beyond_soft_limits(goal):
            self.alarm(_SOFT_LIMIT)
            return None
        self.motors.queue.append((goal, feed))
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
