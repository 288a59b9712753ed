"""Why the machine has stopped. Each message says what happened and what to do."""

from collections.abc import Set

from halfboard.runtime.errors import OperatorError
from halfboard_board.geometry import Place, place_name
from halfboard_board.machine.firmware import HOMING_DIRECTION, MAX_TRAVEL, PULL_OFF, Firmware

NO_SWITCH_FOUND = 9


class MachineFault(OperatorError):
    """The controller or the sensors cannot be trusted until the gantry is recovered."""


class Alarm(MachineFault):
    def __init__(self, code: int | None, firmware: Firmware = Firmware.GRBL) -> None:
        self.code = code
        super().__init__(f"{_cause(code, firmware)} See that nothing is in the way, then resume.")


class Mismatch(OperatorError):
    """The pieces do not stand where they should, and the player has to put them right."""

    def __init__(self, missing: Set[Place], extra: Set[Place], cause: str = "") -> None:
        self.missing, self.extra = frozenset(missing), frozenset(extra)
        asked = [
            f"{request} {', '.join(map(place_name, sorted(places)))}."
            for request, places in (("Clear", extra), ("Put the right piece on", missing))
            if places
        ]
        super().__init__(" ".join([cause or "The board differs from the game.", *asked]))


def _cause(alarm: int | None, firmware: Firmware) -> str:
    name = firmware.name_of
    looks_for_z = (
        "GRBL is looking for Z: recompile it with only X and Y in its homing cycle"
        if firmware is Firmware.GRBL
        else "FluidNC is looking for another axis: give only X and Y a homing cycle"
    )
    causes = {
        1: "The head ran into a limit switch.",
        2: (
            "The head was sent beyond the controller's travel. "
            f"Check {name(MAX_TRAVEL)}, {name(MAX_TRAVEL + 1)} and the offset."
        ),
        3: "The controller was reset while it moved.",
        6: "Homing was interrupted.",
        8: f"Homing could not leave a limit switch. Check its wiring and {name(PULL_OFF)}.",
        NO_SWITCH_FOUND: (
            f"Homing found no limit switch. If the head did not move, {looks_for_z}. "
            f"If it did, check the switches' wiring and {name(HOMING_DIRECTION)}."
        ),
    }
    return causes.get(alarm or 0, f"The controller raised alarm {alarm or ''}".strip() + ".")
