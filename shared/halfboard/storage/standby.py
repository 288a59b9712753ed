"""Reading from any server while the primary fails over, which takes longer than play can wait."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Sequence
from typing import Any, NamedTuple

import sqlalchemy as sa

from halfboard.refusal import Unavailable
from halfboard.runtime.tasks import Tasks

PATIENCE_SECONDS = 0.7
AVOID_SECONDS = 5
"""How long the primary is left alone after it has failed to answer."""
ATTEMPTS = 3
"""A pooled connection may lead to the machine that is lost."""

Row = sa.Row[*tuple[Any, ...]]
Execute = Callable[[sa.Executable], Awaitable[sa.CursorResult[*tuple[Any, ...]]]]


class Found(NamedTuple):
    rows: Sequence[Row]
    may_be_behind: bool
    """If so, a row that is missing proves nothing."""


class Standby:
    def __init__(self, any_server: Execute, tasks: Tasks) -> None:
        self._any_server = any_server
        self._tasks = tasks
        self._avoid_until = 0.0

    async def behind(self, primary: Execute, select: sa.Executable) -> Found:
        """Ask the primary, then others too, and take the first answer. Raises `Unavailable`."""
        found: list[Found] = []

        async def ask(execute: Execute) -> None:
            found.append(Found((await execute(select)).all(), execute is not primary))

        servers = [primary] * (time.monotonic() >= self._avoid_until)
        asking: set[asyncio.Task[object]] = set()
        for execute in servers + [self._any_server] * ATTEMPTS:
            # A late query is left to end by itself, since cancelling it waits for its server too.
            asking.add(self._tasks.spawn(ask(execute)))
            _, asking = await asyncio.wait(
                asking, timeout=PATIENCE_SECONDS, return_when=asyncio.FIRST_COMPLETED
            )
            if found:
                return found[0]
            if execute is primary:
                self._avoid_until = time.monotonic() + AVOID_SECONDS
        while asking and not found:
            _, asking = await asyncio.wait(asking, return_when=asyncio.FIRST_COMPLETED)
        if not found:
            raise Unavailable
        return found[0]
