"""The ids of deleted players, kept beside the log so that no backup brings them back."""

from halfboard.bus.batches import read_batches
from halfboard.bus.connection import Bus

STREAM = "DELETIONS"


async def declare_deletions(bus: Bus) -> None:
    await bus.declare_stream(STREAM, "deleted.>", max_msgs_per_subject=1)


async def record_deletion(bus: Bus, player: str) -> None:
    await bus.store(f"deleted.{player}", b'{"format":1}', after=None)


async def deleted_players(bus: Bus) -> list[str]:
    await declare_deletions(bus)
    batches = read_batches(bus, STREAM, "deleted.>")
    return [each.subject.removeprefix("deleted.") async for batch in batches for each in batch]
