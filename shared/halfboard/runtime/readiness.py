"""The checks behind `/readyz`. Like the metrics, they are global to the process."""

import asyncio
from collections.abc import Awaitable, Callable

from halfboard.refusal import Unavailable

CHECK_SECONDS = 2

Check = Callable[[], Awaitable[bool]]


class Readiness:
    def __init__(self) -> None:
        self._checks: dict[str, Check] = {}

    def watch(self, name: str, check: Check) -> None:
        self._checks[name] = check

    async def failing(self) -> list[str]:
        checks = dict(self._checks)
        passed = await asyncio.gather(*map(_passes, checks.values()))
        return [name for name, is_well in zip(checks, passed, strict=True) if not is_well]

    async def wait(self) -> None:
        while await self.failing():  # noqa: ASYNC110
            await asyncio.sleep(0.05)


async def _passes(check: Check) -> bool:
    try:
        async with asyncio.timeout(CHECK_SECONDS):
            return await check()
    except (Unavailable, TimeoutError):
        return False


readiness = Readiness()
