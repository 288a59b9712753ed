"""The score of a match, from the first bot's side."""

import math
from collections import Counter
from dataclasses import dataclass, field

from halfboard.arena.match import PlayedGame
from halfboard.rules.types import DRAW, win_for

Z_95 = 1.96


@dataclass
class MatchScore:
    wins: int = 0
    losses: int = 0
    draws: int = 0
    endings: Counter[str] = field(default_factory=Counter)

    def add(self, played: PlayedGame) -> None:
        if played.game.result == DRAW:
            self.draws += 1
        elif played.game.result == win_for(played.scheduled.color):
            self.wins += 1
        else:
            self.losses += 1
        self.endings["failure" if played.failure else str(played.game.reason)] += 1

    @property
    def games(self) -> int:
        return self.wins + self.losses + self.draws

    @property
    def share(self) -> float:
        """The share of the points won, with half a point for a draw."""
        return (self.wins + self.draws / 2) / self.games

    @property
    def interval(self) -> tuple[float, float]:
        """The 95% Wilson interval of `share`.

        Draws make it a little too wide. Unlike the normal approximation, it does not shrink to a
        point when one bot wins every game.
        """
        share, pull = self.share, Z_95**2 / self.games
        middle = (share + pull / 2) / (1 + pull)
        reach = math.sqrt(pull * share * (1 - share) + pull**2 / 4) / (1 + pull)
        return max(0, middle - reach), min(1, middle + reach)
