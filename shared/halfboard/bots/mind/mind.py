"""Planning a turn: each try is weighed in a sample of the positions that may be true."""

import random
from typing import NamedTuple

import numpy as np

from halfboard.belief.belief import Belief
from halfboard.belief.evidence import OwnMove
from halfboard.belief.hidden_move import HeardMove
from halfboard.belief.news import Joined, News
from halfboard.belief.population import Population, thinned
from halfboard.bots.mind.lone_king.hunter import Hunter
from halfboard.bots.mind.search.asking import is_worth_asking
from halfboard.bots.mind.search.likings import Mood, likings_for, placement_key
from halfboard.bots.mind.search.lookahead import corrections
from halfboard.bots.mind.search.situation import Situation
from halfboard.bots.mind.search.stakes import chance_of_tries, gains_of
from halfboard.bots.mind.search.try_order import Prices, best_order
from halfboard.bots.mind.values.calibration import calibrated
from halfboard.bots.mind.values.outcomes import load_values, outcomes
from halfboard.bots.mind.values.outlook import Outlook, outlook_of
from halfboard.compiled.compiler import Floats, Ints
from halfboard.compiled.network import Network

OPENING_MOVES = 4
BOREDOM = 0.04
DRAW_WELCOME_BELOW = 0.35
MOST_IMPATIENT = 25
"""The idle moves after which impatience grows no more."""
SAME_SEARCH_ABOVE = 0.5
"""A turn's search is done again once its refusals have left less than this share of the belief."""
SAMPLES_UNDER_TOUCH_MOVE = 3
"""Where a try binds the piece, a long shot that was judged on too few positions costs a move."""
MOVES_FOR_LOG_ODDS = 15
"""Against a lone king, costs are in moves."""


class Effort(NamedTuple):
    """Work, and not time, so that a seed gives the same game on a slow machine as on a fast one."""

    positions: int
    sample: int
    followed: int = 0
    """How many tries are followed for a turn more."""
    widths: tuple[int, ...] = ()
    """Against a lone king, how many tries to follow up at each depth."""


class Plan(NamedTuple):
    tries: list[int]
    """Each as 64 times its source plus its target, to be made if those before it are refused."""
    chance: float
    """Of winning, with a draw as half."""
    asks: bool = False
    """Whether to ask "any?" first."""


class Mind:
    prices = Prices(curiosity=0.003, doubt=0.0005)
    noise = 0.003
    opening_noise = 0.04
    """Like all likings it is in log odds, of which a pawn is about a quarter."""
    rashness = 0.0
    impatience = 0.015
    """For each idle move. Two minds without it build fortresses, and shuffle to a draw."""

    outlook: Outlook
    """Set by each look."""

    def __init__(self, rng: random.Random, effort: Effort, belief: Belief | None = None) -> None:
        self.effort = effort
        self.belief = belief or Belief(rng)
        self.chance = 0.5
        self.hunter = Hunter(self.belief)
        self._rng = rng
        self._placements: list[int] = []
        """Its own, since the last capture or move of one of its pawns."""
        self._moves = 0
        self._seed = 0
        self._corrections: dict[Effort, dict[int, float]] = {}
        """From this turn's searches, by try."""
        self._searched_at = 1.0

    @property
    def values(self) -> Network:
        return load_values(self.belief.evidence.viewer.rules.has_check)

    @property
    def hunts(self) -> bool:
        """Whether all that is left to do is to mate a lone king."""
        return self.belief.is_lone_king and self.belief.evidence.viewer.rules.has_check

    @property
    def idle_moves(self) -> int:
        return len(self._placements) - 1

    def hear(self, news: News) -> None:
        event, army = news.event, news.evidence.viewer.army
        here = [placement_key(army)]
        if isinstance(event, OwnMove):
            is_idle = not event.victims and army.pawns == self.belief.evidence.viewer.army.pawns
            self._placements = (self._placements if is_idle else []) + here
            self._moves += 1
        elif isinstance(event, Joined):
            self._placements, self._moves = here, event.ply // 2
        elif isinstance(event, HeardMove) and event.captured:
            # The opening's noise would be enough to make it pass over a recapture.
            self._placements, self._moves = here, max(self._moves, OPENING_MOVES)
        self.belief.positions = self.effort.positions
        self.belief.hear(news)
        if event is not None:
            self._seed = self._rng.getrandbits(48)
        if event is not None or self.belief.share_kept < SAME_SEARCH_ABOVE * self._searched_at:
            self._corrections, self._searched_at = {}, self.belief.share_kept
        if isinstance(event, OwnMove) and self.belief.is_lone_king:
            self.hunter.before_king_moves()

    def plan(self, moves: Ints, *, may_ask: bool = False, effort: Effort | None = None) -> Plan:
        """Choose among these tries, which go piece by piece."""
        effort, viewer = effort or self.effort, self.belief.evidence.viewer
        size = effort.sample * (SAMPLES_UNDER_TOUCH_MOVE if viewer.rules.touch_move else 1)
        sample = self.look(size)
        if self.hunts:
            plan = self._against_lone_king(sample, moves, effort)
        else:
            plan = self._against_pieces(self.situation(sample, moves), may_ask, effort)
        self.chance = plan.chance
        return plan

    def look(self, size: int) -> Population:
        """Draw a sample of the belief, and take the outlook from it."""
        belief = self.belief
        sample, viewer = (
            thinned(belief.population, size, self._rng.random()),
            belief.evidence.viewer,
        )
        self.outlook = outlook_of(sample, viewer, belief.exposure.lately, self.idle_moves)
        return sample

    def situation(self, sample: Population, moves: Ints) -> Situation:
        viewer, habits, values = self.belief.evidence.viewer, self.belief.habits, self.values
        odds = outcomes(sample, viewer, moves, self.outlook, values)
        return Situation(sample, viewer, self.outlook, moves, odds, values, habits, self.prices)

    def _against_pieces(self, situation: Situation, may_ask: bool, effort: Effort) -> Plan:
        moves, odds, weights = situation.moves, situation.odds, situation.sample.weights
        noise = max(self.noise, self.opening_noise * (self._moves < OPENING_MOVES))
        likings = self._likings(moves, noise, self.rashness)
        touch_move = situation.viewer.rules.touch_move
        gains = gains_of(odds, weights, likings)
        order = best_order(gains.rows, weights, moves, touch_move, self.prices)
        if not len(order.tries):
            return Plan([int(self._rng.choice(moves))], self.chance)
        if effort.followed:
            if effort not in self._corrections:
                further = corrections(situation, gains, order, effort.followed, self._seed)
                self._corrections[effort] = dict(zip(moves.tolist(), further.tolist(), strict=True))
            likings += [self._corrections[effort].get(move, 0) for move in moves.tolist()]
            gains = gains_of(odds, weights, likings)
            order = best_order(gains.rows, weights, moves, touch_move, self.prices)
        asks = may_ask and is_worth_asking(situation, gains.rows)
        chance = calibrated(chance_of_tries(odds, weights, order.tries), self.idle_moves)
        return Plan(moves[order.tries].tolist(), chance, asks)

    def _against_lone_king(self, sample: Population, moves: Ints, effort: Effort) -> Plan:
        costs = self.hunter.costs(effort.widths)
        total = np.array([costs.get(move, np.inf) for move in moves.tolist()])
        # A hunt needs exact moves, so there is less noise in it, and no rashness.
        total -= MOVES_FOR_LOG_ODDS * self._likings(moves, self.noise / 4, 0.0)
        ranked = moves[np.argsort(total, kind="stable")[:4]]
        odds = self.situation(sample, ranked).odds
        chance = chance_of_tries(odds, sample.weights, np.arange(len(odds)))
        return Plan(ranked[:1].tolist(), calibrated(chance, self.idle_moves))

    def _likings(self, moves: Ints, noise: float, rashness: float) -> Floats:
        wants_more = self.chance > DRAW_WELCOME_BELOW
        impatience = self.impatience * min(self.idle_moves, MOST_IMPATIENT) * wants_more
        if self.belief.evidence.viewer.rules.touch_move:
            impatience /= 3  # refused tries already force the pawns forward
        mood = Mood(self._seed, noise, rashness, impatience, BOREDOM * wants_more)
        earlier = np.array(self._placements, np.int64)
        return likings_for(moves, self.belief.evidence.viewer, earlier, mood)
