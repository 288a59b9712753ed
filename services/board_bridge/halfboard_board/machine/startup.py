"""Making a connected controller ready: checking its settings against the geometry, and homing."""

import math
from collections.abc import Callable, Iterator, Mapping

from halfboard_board.geometry import Geometry
from halfboard_board.machine.faults import NO_SWITCH_FOUND, Alarm, MachineFault
from halfboard_board.machine.firmware import (
    HOMING,
    INCHES,
    LASER,
    MAX_RATE,
    MAX_TRAVEL,
    REPORTS,
    Firmware,
)
from halfboard_board.machine.grbl import Grbl
from halfboard_board.planning.gcode import GcodeWriter


async def start_up(grbl: Grbl, geometry: Geometry, warn: Callable[[str], None]) -> None:
    """Call `warn` with what does not fit, or with "", and then home. Raises `MachineFault`.

    A misfit does not prevent homing, because a board can work in spite of it.
    """
    settings = await grbl.read_settings()
    too_short = list(_travel_misfits(settings, geometry, grbl.firmware))
    misfits = [*too_short, *_other_misfits(settings, geometry, grbl.firmware)]
    warn(" ".join(["The controller's settings do not fit the board.", *misfits]) if misfits else "")
    try:
        await grbl.home()
    except Alarm as alarm:
        if alarm.code == NO_SWITCH_FOUND and too_short:
            cause = "Homing gave up before it reached the switches."
            raise MachineFault(" ".join([cause, *too_short, "Then resume."])) from None
        raise
    for line in GcodeWriter(geometry.controller).preamble():
        await grbl.send(line)


def _travel_misfits(
    settings: Mapping[int, float], geometry: Geometry, firmware: Firmware
) -> Iterator[str]:
    for n, axis in enumerate("XY"):
        origin, span = geometry.controller.offset[n], geometry.travel[n]
        needed = max(span, abs(origin), abs(origin + span))
        if (travel := settings.get(MAX_TRAVEL + n, needed)) < needed:
            change = firmware.how_to_set(MAX_TRAVEL + n, math.ceil(needed))
            yield f"{axis} travel is {travel:g} mm: {change}."


def _other_misfits(
    settings: Mapping[int, float], geometry: Geometry, firmware: Firmware
) -> Iterator[str]:
    """A setting that is not listed passes, since GRBL's relatives keep some elsewhere."""
    feed, how_to_set = geometry.controller.feed, firmware.how_to_set
    for n, axis in enumerate("XY"):
        if (rate := settings.get(MAX_RATE + n, feed)) < feed:
            yield f"{axis} is capped at {rate:g} mm a minute: {how_to_set(MAX_RATE + n, feed)}."
    if settings.get(HOMING) == 0:
        yield f"Homing is off: {how_to_set(HOMING, 1)}."
    if settings.get(REPORTS, 1) % 2 == 0:
        yield f"Reports lack the machine position: {how_to_set(REPORTS, 1)}."
    if settings.get(INCHES):
        yield f"Reports are in inches: {how_to_set(INCHES, 0)}."
    is_on_spindle = geometry.controller.magnet_on.split()[0] in ("M3", "M03", "M4", "M04")
    if settings.get(LASER) and is_on_spindle:
        yield f"Laser mode cuts the magnet at rest: {how_to_set(LASER, 0)}."
