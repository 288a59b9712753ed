"""What draws a player to one move rather than another, apart from its value. In log odds."""

from typing import NamedTuple

import numpy as np

from halfboard.belief.population import Viewer
from halfboard.bots.mind.search.open_tries import viewer_after
from halfboard.compiled.army import Army, kind_at
from halfboard.compiled.bitboards import KING, PAWN
from halfboard.compiled.compiler import Floats, Ints, compiled


class Mood(NamedTuple):
    seed: int
    """The same throughout a turn, so that a move keeps its noise from one try to the next."""
    noise: float
    rashness: float
    """For each rank by which a piece advances."""
    impatience: float
    """For a pawn's move."""
    boredom: float
    """Against a placement of its own pieces that it has had before."""


@compiled
def scrambled(key: int) -> int:
    key = (key ^ key >> 31 & (1 << 33) - 1) * 0x2545F4914F6CDD1D
    return key ^ key >> 29 & (1 << 35) - 1


@compiled
def placement_key(army: Army) -> int:
    key = 0
    for pieces in army:
        key = scrambled(key + pieces)
    return key


@compiled
def _noise(key: int) -> float:
    """Return a number that is nearly normal, as the sum of three even ones is."""
    bits = scrambled(scrambled(key))
    return ((bits & 0xFFFF) + (bits >> 16 & 0xFFFF) + (bits >> 32 & 0xFFFF)) / 0x8000 - 3


@compiled
def likings_for(moves: Ints, viewer: Viewer, earlier: Ints, mood: Mood) -> Floats:
    """`earlier` has the keys of the placements since the last capture or pawn's move."""
    found = np.empty(len(moves))
    for index, move in enumerate(moves):
        source, target = move >> 6, move & 63
        kind = kind_at(viewer.army, source)
        key, visits = placement_key(viewer_after(viewer, move).army), 0
        for each in earlier:
            visits += each == key
        advance = (target >> 3) - (source >> 3) if PAWN < kind < KING else 0
        found[index] = mood.noise * _noise(mood.seed << 12 | move) + mood.rashness * advance
        found[index] -= mood.boredom * visits**2 - mood.impatience * (kind == PAWN)
    return found
