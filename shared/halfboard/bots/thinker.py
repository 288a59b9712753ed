"""A bot that thinks with the mind, and errs as people do, as far as its level says."""

import random
from typing import ClassVar, NamedTuple

import numpy as np

from halfboard.belief.calls import decoded, encoded
from halfboard.belief.evidence import UNTOLD, Evidence
from halfboard.belief.hidden_move import HeardMove
from halfboard.belief.listener import Listener
from halfboard.belief.news import Joined, News
from halfboard.belief.rules import ANY_NUMBER
from halfboard.bots.bot import ASK_ANY, OFFER_DRAW, Bot, Choice
from halfboard.bots.from_frame import seconds_for_move, tries
from halfboard.bots.mind.mind import Effort, Mind
from halfboard.bots.mind.search.open_tries import open_tries
from halfboard.bots.mind.sportsmanship import Sportsmanship
from halfboard.protocol.frames import Frame

SECONDS_TO_SEARCH = 1.0
SECONDS_FOR_ALL_POSITIONS = 0.1
"""These are what a move may take, with a wide margin for a slow machine."""
HURRIED = Effort(500, 50)


class Errors(NamedTuple):
    misjudging: float = Mind.noise
    """The spread of the noise on each move's log odds."""
    rashness: float = 0.0
    """The log odds that it gives up to advance a piece by a rank."""
    forgetting: float = 0.0
    """The share of refusals and calls whose details it takes no note of."""
    overlooking: float = 0.0
    """The share of its losses after which it does not think of taking back."""


class Thinker(Bot):
    effort: ClassVar[Effort]
    errors: ClassVar = Errors()
    kind_of_mind: ClassVar = Mind
    resigns: ClassVar = False
    """A weak player's opponents often stalemate, and like to give the mate."""

    _evidence: Evidence

    def __init__(self, rng: random.Random) -> None:
        super().__init__(rng)
        self.mind = self.kind_of_mind(rng, self.effort)
        self.mind.noise, self.mind.rashness = self.errors.misjudging, self.errors.rashness
        self._listener = Listener()
        self._sportsmanship = Sportsmanship()
        self._overlooked = 0

    @property
    def chance(self) -> float:
        """Of winning, with a draw as half, as of its last try."""
        return self.mind.chance

    def observe(self, frame: Frame) -> None:
        if frame.view.to_move == frame.you:
            self.mind.effort = self._effort_for(seconds_for_move(frame))
        if not (news := self._listener.read(frame)):
            return
        event, self._evidence = news
        if isinstance(event, HeardMove):
            self._overlooked = event.captured if self._errs(self.errors.overlooking) else 0
        if isinstance(event, Joined) or not self._forgets():
            self.mind.hear(news)
        elif event is not None:
            self.mind.hear(News(event, _without_details(self._evidence)))

    def choose(self, frame: Frame) -> Choice:
        if frame.truth:
            raise ValueError("this bot plays only blind chess and Fog of War")
        possible = possible_tries(frame, self._evidence)
        noticed = [it for it in possible if not self._overlooked >> (it & 63) & 1] or possible
        plan = self.mind.plan(np.array(noticed), may_ask=frame.can_ask_any)
        self._sportsmanship.note(frame.view.ply, plan.chance, self.mind.idle_moves)
        # Someone who sets up a won position does so to play it out.
        if self.resigns and not frame.custom_start and self._sportsmanship.is_hopeless:
            return None
        if not frame.draw_offer and self._sportsmanship.offers_draw():
            return OFFER_DRAW
        if plan.asks:
            return ASK_ANY
        move = decoded(frame, plan.tries[0])
        self._listener.note_piece(move.from_square)
        return move

    def accepts_draw(self, frame: Frame) -> bool:
        # Its chance dates from before its last move, and knows nothing of what that took.
        return self._sportsmanship.accepts_draw and not self.mind.belief.exposure.just_now

    def _forgets(self) -> bool:
        return not self.mind.belief.is_lone_king and self._errs(self.errors.forgetting)

    def _errs(self, share: float) -> bool:
        return share > 0 and self.rng.random() < share

    def _effort_for(self, seconds: float) -> Effort:
        if seconds >= SECONDS_TO_SEARCH:
            return self.effort
        if seconds >= SECONDS_FOR_ALL_POSITIONS:
            return self.effort._replace(followed=0, widths=self.effort.widths[1:])
        return min(self.effort, HURRIED, key=lambda effort: effort.positions)


def possible_tries(frame: Frame, evidence: Evidence) -> list[int]:
    """Return the tries that the rules allow and no call has ruled out, as the mind has them."""
    allowed = {encoded(frame, move) for move in tries(frame)}
    return [it for it in open_tries(evidence).tolist() if it in allowed] or sorted(allowed)


def _without_details(evidence: Evidence) -> Evidence:
    """Keep that there is a check, but not from where, nor what the pawns can take."""
    return evidence._replace(
        check=UNTOLD if evidence.check else 0,
        fewest_pawn_captures=0,
        most_pawn_captures=ANY_NUMBER,
        capturing_pawns=UNTOLD,
    )
