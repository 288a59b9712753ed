"""Games between two minds, and what each side's network was told along the way."""

import random
from typing import NamedTuple

import numpy as np

from bench.training.moderator import Moderator
from halfboard.belief.belief import Belief
from halfboard.belief.news import News
from halfboard.bots.mind.mind import Effort, Mind
from halfboard.bots.mind.search.open_tries import open_tries
from halfboard.bots.mind.values.features import MOST_INPUTS
from halfboard.bots.mind.values.outcomes import settle_or_describe
from halfboard.compiled.army import kind_at
from halfboard.compiled.bitboards import has
from halfboard.compiled.network import Network


class Entrant(NamedTuple):
    values: Network
    habits: np.ndarray
    effort: Effort
    traits: dict
    """Attributes of `Mind` to change."""


class Story(NamedTuple):
    """One side's game: the inputs for the true position after each of its moves."""

    inputs: np.ndarray
    sizes: np.ndarray
    score: float


class SelfPlayed(NamedTuple):
    rules: str
    moves: list
    score: float
    """White's."""
    stories: list


def _mind_of(entrant, rng):
    belief = type("Trainee", (Belief,), {"habits": entrant.habits})(rng)
    return type("Trainee", (Mind,), {"values": entrant.values, **entrant.traits})(
        rng, entrant.effort, belief
    )


def play(entrants, rules, seed):
    moderator, moves, told = Moderator(rules), [], ([], [])
    minds = [_mind_of(each, random.Random(f"{seed}/{n}")) for n, each in enumerate(entrants)]
    for mind, news in zip(minds, moderator.joined(), strict=True):
        mind.hear(news)
    inputs = np.empty(MOST_INPUTS, np.int32)
    while moderator.score is None:
        mover = moderator.mover
        mind, position = minds[mover], moderator.positions[mover]
        move = _legal_try(mind, moderator)
        kind = kind_at(position.mover, move >> 6)
        if size := settle_or_describe(position, kind, move, mind.outlook, inputs)[1]:
            told[mover].append(inputs[:size].copy())
        moves.append(move)
        if news := moderator.make(move):
            mind.hear(news[0])
            minds[1 - mover].hear(news[1])
    stories = [
        Story(np.concatenate(each), np.array([len(it) for it in each]), score)
        for each, score in zip(told, (moderator.score, 1 - moderator.score), strict=True)
    ]
    return SelfPlayed(rules, moves, moderator.score, stories)


def _legal_try(mind, moderator):
    """To save time, a plan is followed to its end before the mind hears of the refusals."""
    while True:
        evidence, move = mind.belief.evidence, None
        for each in mind.plan(open_tries(evidence)).tries:
            if move is None and has(evidence.free, each >> 6):
                refusal = moderator.refusal(each, evidence)
                evidence, move = (refusal, None) if refusal else (evidence, each)
        if evidence is not mind.belief.evidence:
            mind.hear(News(None, evidence))
        if move is not None:
            return move
