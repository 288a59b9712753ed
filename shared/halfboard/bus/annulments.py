"""When games were annulled, kept beside the log so that a rebuilt archive annuls them too."""

import msgspec

from halfboard.bus.batches import read_batches
from halfboard.bus.connection import Bus

STREAM = "ANNULMENTS"


class Annulment(msgspec.Struct, frozen=True):
    game: str
    at: int
    format: int = 1


async def record_annulment(bus: Bus, annulment: Annulment) -> None:
    await _declare(bus)
    await bus.store(f"annulled.{annulment.game}", msgspec.json.encode(annulment), after=None)


async def read_annulments(bus: Bus) -> list[Annulment]:
    await _declare(bus)
    return [
        msgspec.json.decode(message.data, type=Annulment)
        async for batch in read_batches(bus, STREAM, "annulled.>")
        for message in batch
    ]


async def _declare(bus: Bus) -> None:
    await bus.declare_stream(STREAM, "annulled.>", max_msgs_per_subject=1)
