"""The coach at a mating drill. It plays on the player's frames, and does not see the king."""

import random
import statistics
from functools import lru_cache

import chess
from msgspec.structs import replace

from halfboard.bots.levels import Coach
from halfboard.coach.drills import steps_after, steps_in
from halfboard.coach.experience import experience_of
from halfboard.protocol.drills import MatingAdvice, MatingDrill
from halfboard.protocol.frames import Frame
from halfboard.views.game import view

GAMES_FOR_PAR = 5


def advice_for(drill: MatingDrill) -> MatingAdvice:
    hunt = _Hunt(drill)
    kings = () if hunt.game.is_over else chess.SquareSet(hunt.coach.mind.hunter.kings)
    squares = tuple(map(chess.square_name, kings))
    return MatingAdvice(hunt.play_out(drill.seed), squares, _par(replace(drill, tries=())))


@lru_cache(maxsize=1000)
def _par(drill: MatingDrill) -> int:
    hunts = [_Hunt(drill) for _ in range(GAMES_FOR_PAR)]
    for number, hunt in enumerate(hunts):
        hunt.play_out(f"par {number}")
    return statistics.median_high((hunt.game.ply + 1) // 2 for hunt in hunts)


class _Hunt:
    def __init__(self, drill: MatingDrill) -> None:
        steps = list(steps_in(drill))
        self.game, self.coach = steps[-1].game, Coach(random.Random(0))
        for event in experience_of(steps, "w"):
            if isinstance(event, Frame):
                self.coach.observe(event)

    def play_out(self, dice: int | str) -> tuple[str, ...]:
        tries = []
        while not self.game.is_over:
            # It may first offer a draw, which nobody is there to take.
            if isinstance(move := self.coach.choose(view(self.game, "w", 0)), chess.Move):
                tries.append(move.uci())
                for step in steps_after(self.game, move.uci(), dice):
                    self.coach.observe(view(step.game, "w", 0, after=self.game))
                    self.game = step.game
        return tuple(tries)
