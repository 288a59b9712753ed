"""Fitting the chances of winning to the results of games, by temporal differences.

A game's result is mostly luck, and a network that is free to explain it plays by superstition. So
there are two fits. A coarse one, held close to the rules of thumb, learns what wins in the end. A
fine one starts from it, and learns what leads within a few moves to positions that it likes.
"""

from copy import deepcopy
from typing import NamedTuple

import numpy as np

from bench.training.learner import Examples, Learner, layers, quick
from halfboard.bots.mind.values import features

LAYOUT = deepcopy(features.LAYOUT)
_AGAINST_A_STRANGER = LAYOUT.table("against a stranger", 1)[0]
"""Known only in training, so that the chances in play are those against an equal."""

BATCH = 1024
FEWEST_STEPS = 300
RATE = 3e-4


class Recipe(NamedTuple):
    prior: float
    """How strongly the weights are held back, against the evidence of one example."""
    trace: float
    """The λ of TD(λ), for each move of one side."""
    anchor: float
    """The share of each later position's value that is taken from the network it starts from."""
    sweeps: int


COARSE = Recipe(prior=3000, trace=0.9, anchor=0, sweeps=5)
FINE = Recipe(prior=50, trace=0.3, anchor=0.2, sweeps=6)


class Experience(NamedTuple):
    examples: Examples
    ends: np.ndarray
    """For each example its side's score if it is the last of a game, and otherwise -1."""

    @classmethod
    def of(cls, stories):
        inputs, sizes, scores = zip(*stories, strict=True)
        examples = Examples.of(inputs, sizes)
        ends = np.full(len(examples.starts) - 1, -1.0)
        ends[np.cumsum([len(each) for each in sizes]) - 1] = scores
        return cls(examples, ends)


def against_a_stranger(story):
    inputs = np.insert(story.inputs, story.sizes.cumsum(), _AGAINST_A_STRANGER)
    return story._replace(inputs=inputs, sizes=story.sizes + 1)


def _chance(log_odds):
    return 1 / (1 + np.exp(-log_odds.clip(-30, 30)))


def chances(network, experience):
    parts = np.array_split(np.arange(len(experience.ends)), len(experience.ends) // 8192 + 1)
    return np.concatenate([_chance(layers(network, experience.examples, it)[2]) for it in parts])


@quick
def returns(chances, ends, trace):
    found = ends.copy()
    for at in range(len(ends) - 2, -1, -1):
        if ends[at] < 0:
            found[at] = trace * found[at + 1] + (1 - trace) * chances[at + 1]
    return found


def fitted(start, experience, recipe, rng):
    start = start._replace(first=np.pad(start.first, [(0, LAYOUT.size - len(start.first)), (0, 0)]))
    learner, size = Learner(LAYOUT, start), len(experience.ends)
    anchors = later = chances(start, experience)
    for sweep in range(1, recipe.sweeps + 1):
        targets = returns(later, experience.ends, recipe.trace)
        steps = max(FEWEST_STEPS, size // BATCH // 2) * (4 if sweep == recipe.sweeps else 1)
        for step in range(steps):
            batch = rng.integers(size, size=BATCH)
            # The rate falls to nothing, so that the last batches leave no mark of their own.
            rate, decay = RATE * (1 - step / steps), recipe.prior / size
            learner.step(
                experience.examples,
                batch,
                lambda it, to=targets[batch]: _chance(it) - to,
                rate,
                decay,
            )
        later = recipe.anchor * anchors + (1 - recipe.anchor) * chances(
            learner.network(), experience
        )
    return learner.network()


def fit(start, experience, rng):
    return fitted(fitted(start, experience, COARSE, rng), experience, FINE, rng)
