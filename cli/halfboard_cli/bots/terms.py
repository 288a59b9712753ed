"""The terms on which `bot run` plays: those it offers, and the challenges that it accepts."""

from typing import NamedTuple

from halfboard.protocol.lobby import PublicGame
from halfboard.rules.rulesets import RulesName
from halfboard.rules.types import Mode


class Terms(NamedTuple):
    mode: Mode
    rules: RulesName
    clock: tuple[int, int] | None
    per_move: int | None
    rated: bool

    def objection_to(self, challenge: PublicGame) -> str | None:
        """Return why the challenge does not suit, or None if it does."""
        clock = challenge.clock
        if (challenge.mode, challenge.rules) != (self.mode, self.rules):
            return f"it is for --mode {challenge.mode} --rules {challenge.rules}"
        if challenge.rated and not self.rated:
            return "it is rated"
        # Correspondence is never accepted unasked, because it would take up a process for weeks.
        is_other_pace = (clock.per_move if clock else None) != self.per_move
        is_other_clock = self.clock and self.clock != (clock and (clock.initial, clock.increment))
        return "it has another clock" if is_other_pace or is_other_clock else None
