"""Making a connected controller ready: checking its settings against the geometry, and homing."""

import math
from collections.abc import Callable, Iterator, Mapping

from halfboard_board.geometry import Geometry
from halfboard_board.machine.faults import NO_SWITCH_FOUND, Alarm, MachineFault
from halfboard_board.machine.grbl import Grbl
from halfboard_board.planning.gcode import GcodeWriter

_MAX_RATE, _MAX_TRAVEL = 110, 130
"""The numbers of X's settings. Y's are one higher."""


async def start_up(grbl: Grbl, geometry: Geometry, warn: Callable[[str], None]) -> None:
    """Call `warn` with what does not fit, or with "", and then home. Raises `MachineFault`.

    A misfit does not prevent homing, because a board can work in spite of it.
    """
    settings = await grbl.read_settings()
    too_short = list(_travel_misfits(settings, geometry))
    misfits = [*too_short, *_other_misfits(settings, geometry)]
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


def _travel_misfits(settings: Mapping[int, float], geometry: Geometry) -> Iterator[str]:
    for n, axis in enumerate("XY"):
        origin, span = geometry.controller.offset[n], geometry.travel[n]
        needed = max(span, abs(origin), abs(origin + span))
        if (travel := settings.get(_MAX_TRAVEL + n, needed)) < needed:
            yield f"{axis} travel is {travel:g} mm: set ${_MAX_TRAVEL + n}={math.ceil(needed)}."


def _other_misfits(settings: Mapping[int, float], geometry: Geometry) -> Iterator[str]:
    """A setting that is not listed passes, since GRBL's relatives keep some elsewhere."""
    feed = geometry.controller.feed
    for n, axis in enumerate("XY"):
        if (rate := settings.get(_MAX_RATE + n, feed)) < feed:
            yield f"{axis} is capped at {rate:g} mm a minute: set ${_MAX_RATE + n}={feed}."
    if settings.get(22) == 0:
        yield "Homing is off: set $22=1."
    if settings.get(10, 1) % 2 == 0:
        yield "Reports lack the machine position: set $10=1."
    if settings.get(13):
        yield "Reports are in inches: set $13=0."
    if settings.get(32) and geometry.controller.magnet_on.split()[0] in ("M3", "M03", "M4", "M04"):
        yield "Laser mode cuts the magnet at rest: set $32=0."
