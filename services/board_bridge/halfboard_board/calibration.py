"""Measuring a board by steering its head under known places."""

import re
from collections.abc import Callable

import chess
from msgspec.structs import replace

from halfboard.runtime.errors import OperatorError
from halfboard_board.geometry import Geometry, Point, Slot
from halfboard_board.machine.firmware import STEPS
from halfboard_board.machine.grbl import Grbl
from halfboard_board.machine.startup import start_up
from halfboard_board.planning.gcode import GcodeWriter

MAX_SKEW_MM = 2.0
"""How much the distance from a1 to h8 may differ between the X and Y axes."""

_NUDGE = re.compile(r"([xy]) ?([+-]?\d{1,4}(?:[.,]\d{1,3})?)")


class Calibration:
    """`ask` shows a line and returns the builder's answer. The magnet is off while it waits."""

    def __init__(self, geometry: Geometry, ask: Callable[[str], str]) -> None:
        self._geometry = geometry
        self._ask = ask
        self._gcode = GcodeWriter(geometry.controller, machine_coordinates=True)

    async def run(self, device: str, tell: Callable[[str], None] = lambda _: None) -> Geometry:
        """Return the geometry as measured, or raise `OperatorError`. `tell` shows a line."""
        self._ask("Take every piece off the board. Press Enter to home the gantry")
        grbl, _ = await Grbl.connect(device, self._geometry.controller.baud, tell)
        try:
            await start_up(grbl, self._geometry, self._warn)
            return await self._measure(grbl)
        finally:
            await grbl.halt()
            await grbl.close()

    def _warn(self, misfits: str) -> None:
        if misfits:
            self._ask(f"{misfits} Press Enter to go on regardless, or Ctrl-C to stop")

    async def _measure(self, grbl: Grbl) -> Geometry:
        old = self._geometry
        a1 = await self._find(grbl, "a1", old.a1)

        def shifted(point: Point) -> Point:
            return point[0] + a1[0] - old.a1[0], point[1] + a1[1] - old.a1[1]

        h8 = await self._find(grbl, "h8", shifted(old.points[chess.H8]))
        across, along = h8[0] - a1[0], h8[1] - a1[1]
        if abs(across - along) > MAX_SKEW_MM:
            steps = " and ".join(map(grbl.firmware.name_of, (STEPS, STEPS + 1)))
            raise OperatorError(
                f"From a1 to h8 is {across:.1f} mm in X but {along:.1f} mm in Y. Square the board "
                f"to the axes, and check the steps a millimetre ({steps})."
            )
        square_mm = round((across + along) / 14, 3)
        if not 5 <= square_mm <= 300:
            raise OperatorError(
                f"Squares of {square_mm} mm cannot be right. X must rise from a to h."
            )

        # The slots of a column keep their spacing, in proportion to the squares.
        slots = dict(enumerate(old.slots))
        for x in dict.fromkeys(slot.at[0] for slot in old.slots):
            column = {n: slot for n, slot in enumerate(old.slots) if slot.at[0] == x}
            number, first = next(iter(column.items()))
            found = await self._find(grbl, f"slot {number + 1}", shifted(first.at))
            for n, slot in column.items():
                y = found[1] + (slot.at[1] - first.at[1]) * square_mm / old.square_mm
                slots[n] = Slot(slot.color, slot.type, (found[0], round(y, 3)))
        try:
            return replace(old, a1=a1, square_mm=square_mm, slots=tuple(slots.values()))
        except ValueError as error:
            raise OperatorError(f"Those measures cannot be right: {error}.") from None

    async def _find(self, grbl: Grbl, name: str, guess: Point) -> Point:
        at = self._within_travel(guess)
        await grbl.send(self._gcode.travel(at))
        await grbl.wait_until_idle()
        self._ask(f"Put one piece on the centre of {name}, then press Enter")
        goal = at
        while True:
            for line in self._gcode.drag([at, goal]):
                await grbl.send(line)
            at = goal
            typed = self._ask(
                f"The piece is over the magnet, at X {at[0]:g} Y {at[1]:g}. Nudge it, as in "
                f"'x+2 y-0.5', or if it is centred on {name} take it off and press Enter"
            )
            if not typed.strip():
                return at
            steps = {"x": 0.0, "y": 0.0}
            for axis, millimetres in _NUDGE.findall(typed.lower()):
                steps[axis] += float(millimetres.replace(",", "."))
            goal = self._within_travel((at[0] + steps["x"], at[1] + steps["y"]))

    def _within_travel(self, point: Point) -> Point:
        x, y = (
            round(min(max(0, v), most), 3)
            for v, most in zip(point, self._geometry.travel, strict=True)
        )
        return x, y
