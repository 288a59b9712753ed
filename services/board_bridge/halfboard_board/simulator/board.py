"""The simulated board, put together."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from halfboard.runtime.tasks import Tasks
from halfboard_board.geometry import Geometry
from halfboard_board.machine.sensors import scan_line
from halfboard_board.planning.arrangement import Arrangement
from halfboard_board.simulator.grbl import SimulatedGrbl
from halfboard_board.simulator.surface import Surface
from halfboard_board.simulator.virtual_port import VirtualPort

SCAN_SECONDS = 0.05
QUICKEST_SCAN_SECONDS = 0.002


class SimulatedBoard:
    """Faults are injected through its parts.

    `grbl.alarm()`, `grbl.lose_power()`, `grbl.enter_bootloader()`, `grbl.replies_to_lose`,
    `grbl.motors.settings`, `grbl.motors.homes_z`, `controller_port.unplug()`,
    `sensor_port.unplug()`, and `surface.lose_grip()` for a piece that slips.
    """

    def __init__(
        self, geometry: Geometry, arrangement: Arrangement, directory: Path, speed: float = 1
    ) -> None:
        """Its devices appear in `directory`. At a `speed` above 1, time passes faster."""
        self.surface = Surface(geometry, arrangement)
        self.controller_port = VirtualPort(
            directory / "controller", lambda data: self.grbl.receive(data)
        )
        self.sensor_port = VirtualPort(directory / "sensors", lambda _: None)
        self.grbl: SimulatedGrbl = SimulatedGrbl(self.surface, self.controller_port.send, speed)

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        ports = self.controller_port, self.sensor_port
        try:
            for port in ports:
                port.plug()
            async with Tasks() as tasks:
                tasks.spawn(self.grbl.run())
                tasks.spawn(self._scan())
                yield
        finally:
            for port in ports:
                port.unplug()

    async def _scan(self) -> None:
        while True:
            self.sensor_port.send(scan_line(self.surface.places().values()))
            await asyncio.sleep(max(QUICKEST_SCAN_SECONDS, SCAN_SECONDS / max(1, self.grbl.speed)))
