"""What a game's moves cannot tell: the failed attempts and the clock's readings."""

from collections.abc import Iterable

from halfboard.game.events import Attempted, Created, Ended, Entry, Moved, TimeControl
from halfboard.protocol.frames import Wire
from halfboard.rules.terms import Audience, Call, Color


class Attempt(Wire, frozen=True):
    ply: int
    by: Color
    call: Call
    source: str
    target: str | None
    audience: Audience


class Details(Wire, frozen=True):
    """A stored format. Times are milliseconds."""

    attempts: list[Attempt]
    control: TimeControl | None
    time_left: list[int]
    """The mover's clock after each move; empty without a clock."""
    ended_by: Color | None = None
    format: int = 1


def details_of(entries: Iterable[Entry]) -> Details:
    attempts, time_left, control, ended_by, ply = [], [], None, None, 0
    for event in (event for entry in entries for event in entry.events):
        if isinstance(event, Created):
            control = event.control
        elif isinstance(event, Attempted):
            attempts.append(
                Attempt(ply, event.by, event.call, event.source, event.target, event.audience)
            )
        elif isinstance(event, Moved):
            ply += 1
            if event.time_left is not None:
                time_left.append(event.time_left)
        elif isinstance(event, Ended):
            ended_by = event.by
    return Details(attempts, control, time_left, ended_by)
