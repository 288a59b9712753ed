"""The machine's status, as it is shown to the player."""

from typing import Literal

from halfboard.protocol.frames import Wire
from halfboard_board.geometry import Place

State = Literal["starting", "ready", "moving", "asking", "mismatch", "stopped"]


class BoardStatus(Wire, frozen=True):
    state: State
    message: str
    missing: frozenset[Place] = frozenset()
    extra: frozenset[Place] = frozenset()
    choices: tuple[str, ...] = ()
    """The moves, in UCI, that the player may have made, when the sensors cannot tell."""
