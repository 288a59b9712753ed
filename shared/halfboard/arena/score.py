"""The count of a match, from the first bot's side."""

import math
from collections import Counter
from dataclasses import dataclass, field

from halfboard.arena.match import Played
from halfboard.rules.types import DRAW, win_for

Z_95 = 1.96


@dataclass
class Score:
    wins: int = 0
    losses: int = 0
    draws: int = 0
    endings: Counter[str] = field(default_factory=Counter)

    def add(self, played: Played) -> None:
        if played.game.result == DRAW:
            self.draws += 1
        elif played.game.result == win_for(played.fixture.color):
            self.wins += 1
        else:
            self.losses += 1
        self.endings["failure" if played.failure else str(played.game.reason)] += 1

    @property
    def games(self) -> int:
        return self.wins + self.losses + self.draws

    @property
    def share(self) -> float:
        """Of the points, with half a point for a draw."""
        return (self.wins + self.draws / 2) / self.games

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's, at 95%. Draws make it a little too wide, and a clean sweep leaves it open."""
        share, pull = self.share, Z_95**2 / self.games
        middle = (share + pull / 2) / (1 + pull)
        reach = math.sqrt(pull * share * (1 - share) + pull**2 / 4) / (1 + pull)
        return max(0, middle - reach), min(1, middle + reach)
