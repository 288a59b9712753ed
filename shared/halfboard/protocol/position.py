"""A position with the moves that led to it, as a client names one."""

from typing import Annotated

from msgspec import Meta

from halfboard.protocol.frames import Wire
from halfboard.rules.types import Mode


class Position(Wire, frozen=True):
    start_fen: str
    moves: Annotated[tuple[str, ...], Meta(max_length=1000)] = ()
    mode: Mode = "vanilla"
    """Matters only if it is `fog`, where other moves are legal."""
