"""A chess clock as a value. Times are milliseconds."""

from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from halfboard.game.events import TimeControl
from halfboard.rules.types import COLORS, Color


class Clock(Struct, frozen=True):
    control: TimeControl
    banked: dict[Color, int]
    """Each side's time as it stood at `since`."""
    running: Color | None = None
    since: int = 0

    @classmethod
    def set_to(cls, control: TimeControl) -> Self:
        return cls(control, {"w": control.initial, "b": control.initial})

    @property
    def falls_at(self) -> int | None:
        return self.since + self.banked[self.running] if self.running else None

    def left(self, color: Color, now: int) -> int:
        spent = max(0, now - self.since) if color == self.running else 0
        return max(0, self.banked[color] - spent)

    def left_after_move(self, color: Color, now: int) -> int:
        """Only a move made on the clock earns the increment."""
        if self.control.is_per_move:
            return self.control.initial
        return self.left(color, now) + (self.control.increment if self.running else 0)

    def showing(self, color: Color, time_left: int) -> Self:
        return replace(self, banked={**self.banked, color: time_left})

    def started(self, color: Color | None, now: int) -> Self:
        return replace(self, running=color, since=now)

    def at_turn(self, color: Color, ply: int, now: int) -> Self:
        """Start a turn that follows `ply` moves. First moves are free, except by correspondence."""
        is_timed = self.control.is_per_move or ply >= len(COLORS)
        return self.started(color if is_timed else None, now)

    def stopped(self, now: int) -> Self:
        if self.running is None:
            return self
        return self.showing(self.running, self.left(self.running, now)).started(None, now)
