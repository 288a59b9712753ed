"""PGN's `TimeControl` tag, in seconds: `300+3`, or `1/86400` for one move a day."""

import re

from halfboard.game.events import TimeControl

_SECONDS = r"([0-9]{1,7}(?:\.[0-9]+)?)"
_WITH_INCREMENT = re.compile(rf"{_SECONDS}\+{_SECONDS}")
_PER_MOVE = re.compile(rf"1/{_SECONDS}")


def write_time_control(control: TimeControl) -> str:
    initial, increment = (f"{part / 1000:.10g}" for part in (control.initial, control.increment))
    return f"1/{initial}" if control.is_per_move else f"{initial}+{increment}"


def read_time_control(tag: str) -> TimeControl | None:
    """Return None for any other kind of control."""
    if given := _PER_MOVE.fullmatch(tag):
        return TimeControl(_milliseconds(given[1]), 0, is_per_move=True)
    given = _WITH_INCREMENT.fullmatch(tag)
    return TimeControl(_milliseconds(given[1]), _milliseconds(given[2])) if given else None


def _milliseconds(seconds: str) -> int:
    return round(1000 * float(seconds))
