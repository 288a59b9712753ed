"""What General's judgement of every move has in common, in one turn."""

from typing import NamedTuple

from halfboard.belief.positions.population import Population, chances
from halfboard.bots.general.exchange import VALUES, material
from halfboard.bots.general.weights import Weights
from halfboard.compiled.army import Army
from halfboard.compiled.bitboards import KING, KNIGHT
from halfboard.compiled.compiler import Floats
from halfboard.rules.variant import Variant

FULL_FORCE = 25


class Situation(NamedTuple):
    weights: Weights
    interest: Floats
    """By square, the chance that the opponent tries to capture there, if they can."""
    capture_weight: float
    stalemate: float
    force: float
    """From 0 to 1, how much the opponent has left to attack with."""
    lead: float
    """From -1 to 1, as a share of all the material."""


def assess(
    variant: Variant,
    own: Army,
    sample: Population,
    weights: Weights,
    interest: Floats,
    urgency: float,
) -> Situation:
    by_kind = (chances(sample).sum(axis=1) * VALUES)[:KING]
    ours, theirs = material(own), by_kind.sum()
    lead = (ours - theirs) / (ours + theirs + 1)
    return Situation(
        weights,
        interest,
        1 + weights.trade * lead + urgency * (lead > 0),
        weights.mate if variant.stalemate_loses else weights.stalemate * (theirs - ours),
        min(1.0, by_kind[KNIGHT:].sum() / FULL_FORCE),
        lead,
    )
