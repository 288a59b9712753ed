"""The connections and settings that all of a worker's games share."""

import asyncio
from dataclasses import dataclass, field

from halfboard.bus.connection import Bus

LOADS_AT_ONCE = 16


@dataclass(frozen=True)
class Dependencies:
    bus: Bus
    away_after: int
    abandon_after: int
    load_slots: asyncio.Semaphore = field(default_factory=lambda: asyncio.Semaphore(LOADS_AT_ONCE))
    """Limits the games that timers load at once. A command does not wait for a slot."""
