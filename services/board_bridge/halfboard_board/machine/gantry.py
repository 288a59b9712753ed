"""The whole machine. It runs plans, and keeps track of the pieces through any failure."""

import asyncio
import itertools
import math
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

from halfboard.runtime.errors import OperatorError
from halfboard_board.geometry import Geometry, Point
from halfboard_board.machine.faults import MachineFault, Mismatch
from halfboard_board.machine.grbl import Grbl
from halfboard_board.machine.journal import Journal
from halfboard_board.machine.sensors import Occupancy, Sensors
from halfboard_board.machine.startup import start_up
from halfboard_board.planning.arrangement import Arrangement, PhysicalPiece
from halfboard_board.planning.carry import Carry, Plan
from halfboard_board.planning.collisions import Collision, check_plan
from halfboard_board.planning.gcode import GcodeWriter

MAX_DETOUR_MM = 0.01
"""A point lies on a stroke if going by way of it is no longer than this."""


class Gantry:
    """Use it from one task at a time. It raises only `OperatorError`, and halts first.

    Call `recover` after any error. After a `Mismatch`, first wait for the player to move the
    pieces; on a board with no sensors, then call `set_arrangement`.
    """

    def __init__(
        self, geometry: Geometry, journal: Journal, device: str, sensor_device: str | None = None
    ) -> None:
        self.on_change: Callable[[Occupancy], None] = lambda _: None
        """Called with each new steady occupancy, including those that the gantry causes."""
        self.on_warning: Callable[[str], None] = lambda _: None
        """Called on connecting, with what is amiss with the controller, or with "" if nothing."""
        self.may_be_gripping = False
        """Whether the controller was lost in mid-carry, so that the magnet may still be on."""
        self.has_sensors = sensor_device is not None
        self.interrupted: Carry | None = None
        """A carry that was begun and is not known to have ended."""
        self._geometry = geometry
        self._journal = journal
        self._devices = device, sensor_device
        self._gcode = GcodeWriter(geometry.controller, machine_coordinates=True)
        self._grbl: Grbl | None = None
        self._sensors: Sensors | None = None
        self._stopped_at: Point | None = None
        self._journal_error: OperatorError | None = None
        try:
            self.arrangement, self.interrupted = journal.read()
        except OperatorError as lost:
            self.arrangement, self._journal_error = Arrangement.start(), lost

    @property
    def is_in_order(self) -> bool:
        """Whether the latest steady scan agrees with `arrangement`."""
        sensors = self._sensors
        return sensors is not None and sensors.steady == self.arrangement.occupants.keys()

    async def recover(self) -> None:
        """Connect and home if needed, then use the sensors to resolve an interrupted carry."""
        device, sensor_device = self._devices
        if sensor_device and (self._sensors is None or self._sensors.fault):
            if self._sensors:
                await self._sensors.close()
            self._sensors = await Sensors.connect(sensor_device, lambda now: self.on_change(now))
        if self._grbl is None:
            baud = self._geometry.controller.baud
            self._grbl, stood_at = await Grbl.connect(device, baud, self.on_warning)
            self._stopped_at, self.may_be_gripping = self._stopped_at or stood_at, False
            async with self._driving() as grbl:
                await start_up(grbl, self._geometry, self.on_warning)
        if self._journal_error:
            cause = (
                f"{self._journal_error} Set the pieces up as for a new game, "
                "and say when that is done."
            )
            raise Mismatch(frozenset(), frozenset(), cause)
        if self.interrupted:
            await self._resume_carry(self.interrupted)

    async def run_plan(self, plan: Plan, goal: Arrangement) -> None:
        """Run a plan that leads from `arrangement` to `goal`."""
        if self.interrupted or self._journal_error:
            raise MachineFault("The board was stopped. Resume it first.")
        self._check(plan, {})
        await self.verify()
        for carry in plan:
            await self._carry(carry)
            await self.verify()
        if goal != self.arrangement:
            self.set_arrangement(goal)

    def set_arrangement(self, arrangement: Arrangement) -> None:
        """Record that the pieces now stand like this, without moving them."""
        self._journal.write(arrangement)
        self.arrangement = arrangement
        self.interrupted = self._stopped_at = self._journal_error = None

    async def scan(self) -> Occupancy | None:
        """Return the occupied places, or None on a board with no sensors."""
        return await self._sensors.scan() if self._sensors else None

    async def verify(self) -> None:
        """Raise `Mismatch` if the sensors disagree with `arrangement`."""
        expected = self.arrangement.occupants.keys()
        if (found := await self.scan()) is not None and found != expected:
            raise Mismatch(expected - found, found - expected)

    async def close(self) -> None:
        if self._grbl:
            await self._grbl.close()
        if self._sensors:
            await self._sensors.close()
        self._grbl = self._sensors = None

    async def _carry(self, carry: Carry) -> None:
        async with self._driving() as grbl:
            await grbl.send(self._gcode.travel(carry.path[0]))
            await grbl.wait_until_idle()
        await asyncio.to_thread(self._journal.write, self.arrangement, carry)
        self.interrupted, self._stopped_at = carry, None
        async with self._driving() as grbl:
            for line in self._gcode.drag(carry.path):
                await grbl.send(line)
        found = await self.scan()
        if found is not None and carry.target not in found:
            raise Mismatch({carry.target}, set(), "A piece has slipped off the magnet.")
        self.set_arrangement(self.arrangement.moved(carry.piece, carry.target))

    async def _resume_carry(self, carry: Carry) -> None:
        """Find the interrupted piece. If it lies where the head stopped, finish the carry."""
        arrived = self.arrangement.moved(carry.piece, carry.target)
        found = await self.scan()
        for candidate in (arrived, self.arrangement):
            if found == candidate.occupants.keys():
                self.set_arrangement(candidate)
                return
        others = frozenset(arrived.occupants) - {carry.target}
        rest = self._rest_of(carry)
        if rest is None or found != others:
            extra = found - arrived.occupants.keys() if found else set()
            missing = arrived.occupants.keys() - found if found else {carry.target}
            raise Mismatch(missing, extra, "A piece was left on its way.")
        self._check([rest], {rest.piece: rest.path[0]})
        await self._carry(rest)

    def _rest_of(self, carry: Carry) -> Carry | None:
        if self._stopped_at is None:
            return None
        offset = self._geometry.controller.offset
        at = self._stopped_at[0] - offset[0], self._stopped_at[1] - offset[1]
        for n, (start, end) in enumerate(itertools.pairwise(carry.path), 1):
            if math.dist(start, at) + math.dist(at, end) - math.dist(start, end) < MAX_DETOUR_MM:
                return carry._replace(path=(at, *carry.path[n:]))
        return None

    def _check(self, plan: Plan, off_their_places: dict[PhysicalPiece, Point]) -> None:
        points = self._geometry.points
        standing = {piece: points[place] for piece, place in self.arrangement.places.items()}
        try:
            check_plan(plan, standing | off_their_places, self._geometry)
        except Collision as collision:
            raise MachineFault(f"Nothing was moved, since {collision}. Move it by hand.") from None

    @asynccontextmanager
    async def _driving(self) -> AsyncIterator[Grbl]:
        """Halt on any failure or cancellation, and stay disconnected until `recover`."""
        if (grbl := self._grbl) is None:
            raise MachineFault("The board was stopped. Resume it first.")
        try:
            yield grbl
        except BaseException:
            self._grbl = None
            try:
                stopped_at = await grbl.halt()
                self._stopped_at = self._stopped_at or stopped_at
            finally:
                self.may_be_gripping = self.interrupted is not None and not grbl.is_reset
                await grbl.close()
            raise
