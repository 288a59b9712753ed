"""A game that a board played by itself, as it is uploaded."""

from halfboard.analysis.artifact import Artifact
from halfboard.protocol.frames import Wire
from halfboard.records.details import Details
from halfboard.records.record import Record
from halfboard.rules.terms import Color


class SoloGame(Wire, frozen=True):
    record: Record
    details: Details | None = None
    artifact: Artifact | None = None

    @property
    def persons_color(self) -> Color:
        return "b" if self.record.seats["w"].bot else "w"
