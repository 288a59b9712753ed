"""When games were annulled. The archive and tournaments follow it, and a rebuild reads it."""

import msgspec

from halfboard.eventstore.log import Log
from halfboard.refusal import NoSuchGame


class Annulment(msgspec.Struct, frozen=True):
    game: str
    at: int
    format: int = 1


ANNULMENTS = Log("ANNULMENTS", "annulled", Annulment, 1, NoSuchGame)
