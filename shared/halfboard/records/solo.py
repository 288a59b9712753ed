"""A game played on a self-moving board against its own bot, as the board uploads it."""

from halfboard.protocol.analysis import Artifact
from halfboard.protocol.frames import Wire
from halfboard.records.details import Details
from halfboard.records.record import Record
from halfboard.rules.types import Color


class SoloGame(Wire, frozen=True):
    record: Record
    details: Details | None = None
    artifact: Artifact | None = None

    @property
    def human_color(self) -> Color:
        return "b" if self.record.seats["w"].bot else "w"
