"""Where a builder changes a setting, which depends on the controller's firmware."""

from enum import Enum

STEPS, MAX_RATE, MAX_TRAVEL = 100, 110, 130
"""The numbers of X's settings. Y's are one higher."""
REPORTS, INCHES, HOMING, HOMING_DIRECTION, PULL_OFF, LASER = 10, 13, 22, 23, 27, 32

_AXIS_KEYS = {STEPS: "steps_per_mm", MAX_RATE: "max_rate_mm_per_min", MAX_TRAVEL: "max_travel_mm"}
_KEYS = {
    number + n: f"axes/{axis}/{key}"
    for number, key in _AXIS_KEYS.items()
    for n, axis in enumerate("xy")
} | {HOMING_DIRECTION: "homing/positive_direction", PULL_OFF: "pulloff_mm"}
_SWITCHES = {
    INCHES: "set report_inches to false",
    HOMING: "give X and Y a homing cycle",
    LASER: "choose a spindle other than Laser",
}


class Firmware(Enum):
    GRBL = "GRBL"
    FLUIDNC = "FluidNC"
    """It lists most of GRBL's numbered settings, but only its configuration file changes them."""

    def name_of(self, setting: int) -> str:
        return _KEYS[setting] if self is Firmware.FLUIDNC else f"${setting}"

    def how_to_set(self, setting: int, value: int) -> str:
        if self is Firmware.FLUIDNC and (setting in _KEYS or setting in _SWITCHES):
            change = _SWITCHES.get(setting) or f"set {_KEYS[setting]} to {value}"
            return f"{change} in FluidNC's config.yaml"
        return f"set ${setting}={value}"
