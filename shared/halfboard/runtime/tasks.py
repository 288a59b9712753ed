"""Running tasks side by side: in the background, or as a group that fails together."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine
from contextlib import asynccontextmanager
from typing import Any, Self

import structlog

from halfboard.refusal import Unavailable

log = structlog.get_logger()


@asynccontextmanager
async def task_group() -> AsyncIterator[asyncio.TaskGroup]:
    """A `TaskGroup` that raises its first error as it is, so that callers can catch it by type."""
    try:
        async with asyncio.TaskGroup() as group:
            yield group
    except ExceptionGroup as failed:
        raise failed.exceptions[0] from None


class Tasks:
    """Background tasks. A failure is logged and affects no other task; leaving cancels all."""

    def __init__(self) -> None:
        self._running: set[asyncio.Task[object]] = set()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        while self._running:
            for task in self._running:
                task.cancel()
            await asyncio.wait(self._running, timeout=1)

    def spawn(self, work: Coroutine[Any, Any, object]) -> asyncio.Task[object]:
        task = asyncio.create_task(work)
        self._running.add(task)
        task.add_done_callback(self._finished)
        return task

    def every(
        self, seconds: float, work: Callable[[], Awaitable[object]], *, at_once: bool = False
    ) -> asyncio.Task[object]:
        """Run `work` after each pause of `seconds`, whether or not it failed the last time."""

        async def repeat() -> None:
            await asyncio.sleep(0 if at_once else seconds)
            while True:
                try:
                    await work()
                except Exception as error:  # noqa: BLE001
                    _report(error)
                await asyncio.sleep(seconds)

        return self.spawn(repeat())

    def _finished(self, task: asyncio.Task[object]) -> None:
        self._running.discard(task)
        if not task.cancelled() and (error := task.exception()):
            _report(error)


def _report(error: BaseException) -> None:
    # The connection logs an outage once, so the tasks that fail because of it stay quiet.
    if not isinstance(error, Unavailable):
        log.error("background task failed", exc_info=error)
