"""What the machine has to say to whoever sits at it."""

from typing import Literal

from halfboard.protocol.frames import Wire
from halfboard_board.geometry import Place

State = Literal["starting", "ready", "moving", "asking", "mismatch", "stopped"]


class Status(Wire, frozen=True):
    state: State
    message: str
    missing: frozenset[Place] = frozenset()
    extra: frozenset[Place] = frozenset()
    choices: tuple[str, ...] = ()
    """The moves, in UCI, that the hand may have meant."""
