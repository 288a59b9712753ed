"""Whether games can be played just now, so that clients can stop their clocks if not."""

from halfboard.bus import contracts
from halfboard.bus.connection import Bus
from halfboard.refusal import Unavailable

CHECK_SECONDS = 1


class OutageMonitor:
    def __init__(self, bus: Bus) -> None:
        self.is_paused = False
        self._bus = bus

    async def check(self) -> None:
        try:
            is_playable = await contracts.IS_PLAYABLE.call(self._bus, None, timeout_seconds=2)
        except Unavailable:
            is_playable = False
        self.is_paused = not is_playable
