"""What a player learns, one step at a time, apart from the frames that it comes in."""

from typing import NamedTuple

from halfboard.belief.evidence import Evidence, OwnMove
from halfboard.belief.hidden_move import HeardMove
from halfboard.compiled.army import Army


class Joined(NamedTuple):
    """All that is known of a game's past to one who starts to follow it."""

    hidden: Army
    """As it began."""
    ply: int = 0
    taken: tuple[int, ...] = ()
    """For each piece that it has lost, a bit for each kind that this may have been."""


class News(NamedTuple):
    event: Joined | OwnMove | HeardMove | None
    """None for a call within a turn: a refusal, or the answer to "any?"."""
    evidence: Evidence
