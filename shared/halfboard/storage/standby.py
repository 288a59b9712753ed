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
        """Ask the primary, and else any server. Raises `Unavailable`."""
        if time.monotonic() >= self._avoid_until:
            if (rows := await self._ask(primary, select)) is not None:
                return Found(rows, may_be_behind=False)
            self._avoid_until = time.monotonic() + AVOID_SECONDS
        for _ in range(ATTEMPTS):
            if (rows := await self._ask(self._any_server, select)) is not None:
                return Found(rows, may_be_behind=True)
        raise Unavailable

    async def _ask(self, execute: Execute, select: sa.Executable) -> Sequence[Row] | None:
        """A late query is left to end by itself, since cancelling it waits for its server too."""
        rows: Sequence[Row] | None = None

        async def ask() -> None:
            nonlocal rows
            rows = (await execute(select)).all()

        await asyncio.wait([self._tasks.spawn(ask())], timeout=PATIENCE_SECONDS)
        return rows
