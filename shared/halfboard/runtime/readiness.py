"""The checks behind `/readyz`. Like the metrics, they are global to the process."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import NamedTuple

from halfboard.refusal import Unavailable

CHECK_SECONDS = 2

Check = Callable[[], Awaitable[bool]]


class Health(NamedTuple):
    failing: list[str]
    degraded: list[str]
    """What has failed too, but is not needed for the process to be ready."""


class Readiness:
    def __init__(self) -> None:
        self._checks: dict[str, Check] = {}
        self._under_way: dict[str, asyncio.Task[bool]] = {}
        self._optional: set[str] = set()

    def watch(self, name: str, check: Check) -> None:
        self._checks[name] = check
        self._under_way.pop(name, None)

    def can_do_without(self, name: str) -> None:
        self._optional.add(name)

    async def health(self) -> Health:
        """Answers in time even if a check hangs. Callers share that check until it ends."""
        for name, check in self._checks.items():
            if name not in self._under_way or self._under_way[name].done():
                self._under_way[name] = asyncio.create_task(_passes(check))
        checks = dict(self._under_way)
        done = (await asyncio.wait(checks.values(), timeout=CHECK_SECONDS))[0] if checks else ()
        failed = [name for name, check in checks.items() if not (check in done and check.result())]
        return Health(
            [name for name in failed if name not in self._optional],
            [name for name in failed if name in self._optional],
        )

    async def wait(self) -> None:
        while any(await self.health()):  # noqa: ASYNC110
            await asyncio.sleep(0.05)


async def _passes(check: Check) -> bool:
    try:
        return await check()
    except Unavailable:
        return False


readiness = Readiness()
