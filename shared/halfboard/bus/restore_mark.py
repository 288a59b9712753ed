"""The mark of a restore that has not finished: an empty stream, which exists only until then."""

from enum import StrEnum

from halfboard.bus.connection import Bus
from halfboard.runtime.errors import OperatorError

STREAM = "RESTORING"


class Restoring(StrEnum):
    EVERYTHING = "format 1: the log and the database"
    DATABASE = "format 1: the database"


async def unfinished_restore(bus: Bus) -> Restoring | None:
    info = await bus.stream_info(STREAM)
    try:
        return Restoring(info.config.description or "") if info else None
    except ValueError:
        raise OperatorError("A newer Halfboard began a restore here. Upgrade.") from None


async def begin_restore(bus: Bus, what: Restoring) -> None:
    await bus.declare_stream(STREAM, "restoring.>", description=what.value)


async def finish_restore(bus: Bus) -> None:
    await bus.delete_stream(STREAM)


async def require_no_restore(bus: Bus) -> None:
    if await unfinished_restore(bus):
        raise OperatorError(
            "A restore has not finished, so some data is missing. "
            "Run `halfboard restore FILE` again."
        )
