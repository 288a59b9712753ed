"""A game as the archive holds it: its record, plus its details or imported PGN."""

from msgspec import Struct

from halfboard.records.details import Details
from halfboard.records.record import Record


class ArchivedGame(Struct, frozen=True):
    record: Record
    details: Details | None = None
    """Present for a game played here, and for an imported blind one."""
    pgn: str | None = None
    """Present for an import, whose tags, comments and variations it keeps."""
