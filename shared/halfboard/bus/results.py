"""The stream of games that have ended. Each service that reads it gets every result."""

from halfboard.bus.connection import Bus
from halfboard.bus.queue import WorkQueue

ARCHIVE = "archive"


async def open_results(bus: Bus, reader: str = ARCHIVE) -> WorkQueue:
    """Return the results as this reader's jobs, from the first time that it opened them.

    A payload is a `FinishedGame`, or empty if the game must be read from the log. A result may come
    twice. It is kept until every reader has taken it, so the publisher opens them for the archive.
    """
    return await WorkQueue.open(bus, "results", reader=reader)
