"""A player's notes, and the progress of an analysis that is not finished."""

from typing import Annotated

from msgspec import Meta

from halfboard.protocol.frames import Wire


class Notes(Wire, frozen=True):
    pgn: str | None
    revision: Annotated[int, Meta(ge=0, lt=2**31 - 1)]


class Pending(Wire, frozen=True, tag="pending", tag_field="status"):
    done: int
    total: int
    available: bool = True
    """False while the server runs no engine, so that waiting will not help."""
