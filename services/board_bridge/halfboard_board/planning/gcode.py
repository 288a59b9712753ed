"""Carries as G-code. The output holds only numbers and the geometry's commands, never a comment."""

from collections.abc import Iterator, Sequence

from halfboard_board.geometry import ControllerSettings, Point
from halfboard_board.planning.carry import Plan


class GcodeWriter:
    """Writes the geometry's coordinates, or machine coordinates, which ignore work offsets."""

    def __init__(
        self, controller: ControllerSettings, *, machine_coordinates: bool = False
    ) -> None:
        self._controller = controller
        self._prefix = "G53 " if machine_coordinates else ""
        self._offset = controller.offset if machine_coordinates else (0, 0)

    def program(self, plan: Plan) -> Iterator[str]:
        yield from self.preamble()
        for carry in plan:
            yield self.travel(carry.path[0])
            yield from self.drag(carry.path)

    def preamble(self) -> list[str]:
        return ["G21", "G90", "G94", self._controller.magnet_off]

    def travel(self, point: Point) -> str:
        return self._motion("G0", point)

    def drag(self, path: Sequence[Point]) -> list[str]:
        controller = self._controller
        dwell = f"G4 P{controller.dwell_ms / 1000:g}"
        strokes = [f"{self._motion('G1', point)} F{controller.feed}" for point in path[1:]]
        return [controller.magnet_on, dwell, *strokes, controller.magnet_off, dwell]

    def _motion(self, code: str, point: Point) -> str:
        x, y = point[0] + self._offset[0], point[1] + self._offset[1]
        return f"{self._prefix}{code} X{x:.3f} Y{y:.3f}"
