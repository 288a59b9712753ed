"""Why the machine has stopped. Each message says what happened and what to do."""

from collections.abc import Set

from halfboard.runtime.errors import OperatorError
from halfboard_board.geometry import Place, place_name

NO_SWITCH_FOUND = 9

_ALARMS = {
    1: "The head ran into a limit switch.",
    2: "The head was sent beyond the controller's travel. Check $130, $131 and the offset.",
    3: "The controller was reset while it moved.",
    6: "Homing was interrupted.",
    8: "Homing could not leave a limit switch. Check its wiring and $27.",
    NO_SWITCH_FOUND: (
        "Homing found no limit switch. If the head did not move, GRBL is looking for Z: recompile "
        "it with only X and Y in its homing cycle. If it did, check the switches' wiring and $23."
    ),
}


class MachineFault(OperatorError):
    """The controller or the sensors cannot be trusted until the gantry is recovered."""


class Alarm(MachineFault):
    def __init__(self, code: int | None) -> None:
        self.code = code
        cause = _ALARMS.get(code or 0, f"The controller raised alarm {code or ''}".strip() + ".")
        super().__init__(f"{cause} See that nothing is in the way, then resume.")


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
