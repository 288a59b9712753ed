"""The drill of mating a king that cannot be seen."""

from typing import Annotated, Literal

from msgspec import Meta

from halfboard.protocol.fair_review import MAX_TRIES, Try
from halfboard.protocol.frames import Wire

Ending = Literal["queen", "rook", "two_rooks"]


class MatingDrill(Wire, frozen=True):
    """Nothing is stored: the seed gives the start and the king's dice, and the tries the rest."""

    ending: Ending
    seed: Annotated[int, Meta(ge=0, lt=2**31)]
    tries: Annotated[tuple[Try, ...], Meta(max_length=MAX_TRIES)] = ()


class MatingAdvice(Wire, frozen=True):
    tries: tuple[str, ...]
    """The coach's own, from here to the end. Like the player, it does not see the king."""
    king_squares: tuple[str, ...]
    par: int
    """The moves that the coach usually needs from the drill's start."""
