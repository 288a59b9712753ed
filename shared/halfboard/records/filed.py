"""A record together with what cannot be derived from it."""

from msgspec import Struct

from halfboard.records.details import Details
from halfboard.records.record import Record


class Filed(Struct, frozen=True):
    record: Record
    details: Details | None = None
    """Of a game played here, or of an imported blind one."""
    pgn: str | None = None
    """Of an import: its tags, comments and variations."""
