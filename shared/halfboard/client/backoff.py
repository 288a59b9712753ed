"""Waiting between attempts to reach the server."""

import asyncio
import random
import time

from halfboard.refusal import Refusal

FIRST_PAUSE_SECONDS = 0.1
LONGEST_PAUSE_SECONDS = 2


class Backoff:
    """Paces the retries of one operation, for up to `patience` seconds from its first failure."""

    def __init__(self, server: str, patience: float) -> None:
        self._server = server
        self._patience = patience
        self._since: float | None = None
        self._pause = FIRST_PAUSE_SECONDS

    async def wait(self, cause: Refusal | None = None) -> None:
        """Pause for longer each time. Once patience is spent, raise the cause."""
        self._since = self._since or time.monotonic()
        if time.monotonic() - self._since >= self._patience:
            raise cause or unreachable(self._server)
        # Random, so that the clients of a restarted server do not all return at once.
        await asyncio.sleep(self._pause * random.uniform(0.5, 1))
        self._pause = min(2 * self._pause, LONGEST_PAUSE_SECONDS)


def unreachable(server: str) -> Refusal:
    return Refusal("unavailable", f"No Halfboard server answers at {server}.")
