"""The occupancy sensors and their line protocol, which `docs/board.md` describes."""

import asyncio
import functools
import operator
import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Self

from halfboard_board.geometry import PLACES, Place
from halfboard_board.machine.faults import MachineFault
from halfboard_board.machine.serial_line import SerialLine

BAUD = 115_200
STEADY_SCANS = 3
SILENCE_SECONDS = 4.0

Occupancy = frozenset[Place]

_SCAN = re.compile(r"(HB1 ([0-9A-F]{24}))\*([0-9A-F]{2})")


def scan_line(occupied: Iterable[Place]) -> str:
    body = f"HB1 {sum(1 << place for place in occupied):024X}"
    return f"{body}*{_checksum(body):02X}"


def read_scan(line: str) -> Occupancy | None:
    """Return the occupied places, or None for a line that is damaged or of another kind."""
    match = _SCAN.fullmatch(line.upper())
    if match is None or _checksum(line[: match.end(1)]) != int(match[3], 16):
        return None
    bits = int(match[2], 16)
    return frozenset(place for place in range(PLACES) if bits >> place & 1)


def _checksum(text: str) -> int:
    return functools.reduce(operator.xor, text.encode())


class Sensors:
    def __init__(self, serial: SerialLine, on_change: Callable[[Occupancy], None]) -> None:
        self.fault: MachineFault | None = None
        self._serial = serial
        self._on_change = on_change
        self._latest: Occupancy = frozenset()
        self.steady: Occupancy | None = None
        self._repeats = 0
        self._scanned = asyncio.Event()
        self._listener = asyncio.create_task(self._listen())

    @classmethod
    async def connect(cls, device: str, on_change: Callable[[Occupancy], None]) -> Self:
        """`on_change` gets each new steady occupancy, including those while a piece is lifted."""
        return cls(await SerialLine.open("sensor board", device, BAUD), on_change)

    async def scan(self) -> Occupancy:
        """Return an occupancy that has held steady since this call, or raise `MachineFault`."""
        self._repeats = 0
        with suppress(TimeoutError):
            async with asyncio.timeout(4 * SILENCE_SECONDS):
                while self._repeats < STEADY_SCANS and not self.fault:
                    self._scanned.clear()
                    await self._scanned.wait()
                if self.fault:
                    raise self.fault
                return self._latest
        raise MachineFault("A sensor keeps flickering. Centre the pieces, then resume.")

    async def close(self) -> None:
        self._listener.cancel()
        await self._serial.close()

    async def _listen(self) -> None:
        try:
            while True:
                async with asyncio.timeout(SILENCE_SECONDS):
                    while (scan := read_scan(await self._serial.read_line())) is None:
                        pass
                self._handle_scan(scan)
        except TimeoutError:
            self.fault = MachineFault(
                "The sensor board sends no scans. Check its device, then resume."
            )
        except MachineFault as unplugged:
            self.fault = unplugged
        self._scanned.set()

    def _handle_scan(self, scan: Occupancy) -> None:
        self._repeats = self._repeats + 1 if scan == self._latest else 1
        self._latest = scan
        if self._repeats >= STEADY_SCANS and scan != self.steady:
            self.steady = scan
            self._on_change(scan)
        self._scanned.set()
