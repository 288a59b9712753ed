"""Speaking GRBL 1.1, and its relatives grblHAL and FluidNC."""

import asyncio
import re
import time
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple, Self

from halfboard_board.geometry import Point
from halfboard_board.machine.faults import Alarm, MachineFault
from halfboard_board.machine.firmware import HOMING, Firmware
from halfboard_board.machine.serial_line import SerialLine
from halfboard_board.machine.watchdog import Watchdog

POLL_SECONDS = 0.2
PATIENCE_SECONDS = 3.0
"""How long to wait for a greeting, a status report, or a reply while nothing is moving."""
HOMING_SECONDS = 120
BOOT_SECONDS = 2.0
"""Opening the port restarts an Arduino, and a Mega 2560 stays in its bootloader if spoken to."""
SLOW_BOOT_SECONDS = 60
"""FluidNC greets only once it has joined its WiFi or given up, which can take 40 s."""
SETTLE_SECONDS = 1.0
MAX_UNANSWERED_POLLS = 3

_RESET = "\x18"
_SETTING = re.compile(r"\$(\d{1,3})=(-?\d{1,9}\.?\d*)")
_STATUS = re.compile(r"<([A-Za-z]+(?::\d)?)\|(?:MPos:(-?\d+\.?\d*),(-?\d+\.?\d*))?.*>")


class GrblStatus(NamedTuple):
    state: str
    position: Point | None
    """In machine coordinates. None if the controller is set to report work coordinates."""

    @property
    def is_at_rest(self) -> bool:
        return self.state in ("Idle", "Hold:0", "Door:0")


class Grbl:
    """Every method but `halt` and `close` raises `MachineFault`. Call `halt` after one."""

    def __init__(self, serial: SerialLine) -> None:
        self.is_reset = False
        """Whether the controller confirmed the latest `halt`, so that the magnet is surely off."""
        self.firmware = Firmware.GRBL
        self._serial = serial
        self._watchdog: Watchdog | None = None
        self._settings: dict[int, float] = {}
        self._is_homing = False
        self._line_received = asyncio.Event()
        self._reply: str | None = None
        self._status: GrblStatus | None = None
        self._polled_at = 0.0
        self._greetings = 0
        self._fault: MachineFault | None = None
        self._listener = asyncio.create_task(self._listen())

    @classmethod
    async def connect(
        cls, device: str, baud: int, warn: Callable[[str], None] = lambda _: None
    ) -> tuple[Self, Point | None]:
        """Reset the controller. Return it, with the head's earlier position if that is known.

        If it is slow to answer, `warn` is called with the reason for the wait, and later with "".
        """
        grbl = cls(await SerialLine.open("controller", device, baud))
        try:
            await grbl._start_watchdog()
            await grbl._wait_for(lambda: grbl._greetings, BOOT_SECONDS)
            # Only a reset is answered in every state. After a limit's alarm, and while it homes,
            # GRBL ignores `?`.
            stood_at = await grbl.halt()
            is_slow = not (grbl.is_reset or await grbl._is_up())
            if is_slow:
                await grbl._await_slow_boot(device, warn)
            if is_slow or grbl.firmware is Firmware.FLUIDNC:
                # After its first greeting FluidNC raises an alarm for not being homed, and may
                # greet again for a reset that it was sent meanwhile. Homing clears the alarm.
                await asyncio.sleep(SETTLE_SECONDS)
                grbl._greetings, grbl._fault = 0, None
            return grbl, stood_at
        except BaseException:
            await grbl.close()
            raise

    async def read_settings(self) -> dict[int, float]:
        """Return the `$` settings by number. A controller that refuses to list them has none."""
        await self.send("")  # grblHAL repeats its last error until it gets an empty line
        self._write_line("$$")
        if not await self._wait_for(lambda: self._reply or self._fault, PATIENCE_SECONDS):
            raise _unanswered(None)
        return self._settings

    async def home(self) -> None:
        await self.send("")
        self._write_line("$H")
        self._is_homing = True
        # GRBL gives no status while it homes.
        if not await self._wait_for(lambda: self._reply or self._fault, HOMING_SECONDS):
            raise MachineFault("Homing does not end. Check the limit switches, then resume.")
        self._is_homing = False
        self._accept_reply("$H")

    async def send(self, line: str) -> None:
        """Return once GRBL has accepted the line. A motion is then queued, not yet made."""
        self._write_line(line)
        progress_at = time.monotonic()
        while not await self._wait_for(lambda: self._reply or self._fault, POLL_SECONDS):
            status = await self._poll()
            if status and status.state == "Run":
                progress_at = time.monotonic()
            elif time.monotonic() - progress_at > PATIENCE_SECONDS and not self._reply:
                raise Alarm(None) if status and status.state == "Alarm" else _unanswered(status)
        self._accept_reply(line)

    async def wait_until_idle(self) -> None:
        await self.send("G4 P0.01")

    async def halt(self) -> Point | None:
        """Stop, and switch the magnet off. Return where the head stopped, if that is certain."""
        # Homing ignores a hold, and after an alarm or a restart nothing is moving.
        can_hold = not (self._is_homing or self._greetings or self._fault)
        stopped_at, self.is_reset = None, False
        with suppress(MachineFault):
            try:
                stopped_at = await self._hold() if can_hold else None
            finally:  # even if cancelled, because a hold leaves the magnet on
                self._greetings = 0
                self._serial.write(_RESET)
            self.is_reset = await self._wait_for(lambda: self._greetings, PATIENCE_SECONDS)
        self._greetings, self._fault, self._is_homing = 0, None, False
        return stopped_at

    async def close(self) -> None:
        self._listener.cancel()
        try:
            if self._watchdog:
                await self._watchdog.dismiss()
        finally:
            await self._serial.close()

    async def _start_watchdog(self) -> None:
        try:
            if (port := self._serial.fileno()) is not None:
                self._watchdog = await Watchdog.start(port)
        except OSError as error:
            raise MachineFault(f"Cannot start the magnet's watchdog: {error.strerror}.") from None

    async def _is_up(self) -> bool:
        status = await self._poll()
        return status is not None and status.state != "Starting"

    async def _await_slow_boot(self, device: str, warn: Callable[[str], None]) -> None:
        silence = f"No GRBL controller answers at {device}"
        advice = "Check the path and baud rate."
        deadline = time.monotonic() + SLOW_BOOT_SECONDS
        warn(f"{silence} yet. {advice} FluidNC may just need a minute to start.")
        try:
            while not await self._wait_for(lambda: self._greetings, PATIENCE_SECONDS):
                if await self._is_up():  # FluidNC's greeting can be reworded, or switched off
                    return
                if time.monotonic() > deadline:
                    raise MachineFault(f"{silence}. {advice}")
        finally:
            warn("")

    async def _hold(self) -> Point | None:
        """Brake, because a reset in motion loses steps. Return where the head came to rest."""
        self._serial.write("!")
        unanswered = 0
        for _ in range(round(PATIENCE_SECONDS / POLL_SECONDS)):
            status = await self._poll()
            unanswered = 0 if status else unanswered + 1
            if status and status.is_at_rest:
                return None if self._fault else status.position
            if unanswered == MAX_UNANSWERED_POLLS or (status and status.state in ("Alarm", "Home")):
                break
        return None

    def _write_line(self, line: str) -> None:
        if self._fault:
            raise self._fault
        self._reply = None
        self._serial.write(f"{line}\n")

    def _accept_reply(self, line: str) -> None:
        # An `ok` can follow an alarm, and does not undo it.
        if self._fault:
            raise self._fault
        if self._reply != "ok" and line:
            enable_homing = f"To enable homing, {self.firmware.how_to_set(HOMING, 1)}."
            advice = enable_homing if line == "$H" else "Check its settings."
            raise MachineFault(f"The controller refused `{line}` with {self._reply}. {advice}")

    async def _poll(self) -> GrblStatus | None:
        await asyncio.sleep(self._polled_at + POLL_SECONDS - time.monotonic())
        self._status, self._polled_at = None, time.monotonic()
        self._serial.write("?")
        await self._wait_for(lambda: self._status, POLL_SECONDS)
        return self._status

    async def _wait_for(self, condition: Callable[[], object], seconds: float) -> bool:
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                while not condition():
                    self._line_received.clear()
                    await self._line_received.wait()
        return bool(condition())

    async def _listen(self) -> None:
        try:
            while True:
                self._handle_line(await self._serial.read_line())
                self._line_received.set()
        except MachineFault as unplugged:
            self._fault = unplugged
            self._line_received.set()
            # While anyone holds the port open, a replugged device comes back under another name.
            if self._watchdog:
                await self._watchdog.dismiss()

    def _handle_line(self, line: str) -> None:
        if Firmware.FLUIDNC.value in line:
            self.firmware = Firmware.FLUIDNC
        if line == "ok" or line.startswith("error"):
            self._reply = line
        elif status := _STATUS.fullmatch(line):
            position = (float(status[2]), float(status[3])) if status[2] else None
            self._status = GrblStatus(status[1], position)
        elif setting := _SETTING.match(line):
            self._settings[int(setting[1])] = float(setting[2])
        elif alarm := re.match(r"ALARM: ?(\d*)", line):
            self._fault = self._fault or Alarm(int(alarm[1] or 0), self.firmware)
        elif re.search(r"Grbl(HAL)? \d", line) and not line.startswith("[MSG"):
            self._greetings += 1
            self._fault = self._fault or MachineFault(
                "The controller has restarted and lost its position. Check its power, then resume."
            )


def _unanswered(status: GrblStatus | None) -> MachineFault:
    if status and status.state.startswith(("Hold", "Door")):
        return MachineFault(
            "The controller was paused by its hold or door switch. Release it, then resume."
        )
    return MachineFault("The controller did not answer. Check its cable, then resume.")
