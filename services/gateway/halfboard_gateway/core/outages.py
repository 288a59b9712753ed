"""Whether games can be played just now, so that clients can stop their clocks, or go elsewhere."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from halfboard.bus import contracts
from halfboard.bus.connection import Bus
from halfboard.game.ids import new_id
from halfboard.refusal import Unavailable
from halfboard.runtime.tasks import Tasks

CHECK_SECONDS = 0.5
ALONE_SECONDS = 2


class OutageMonitor:
    def __init__(self, bus: Bus) -> None:
        self.is_paused = False
        self._bus = bus
        self._id = new_id()
        self._heard_another_at: float | None = None
        self._sockets: set[Callable[[Exception], None]] = set()

    async def start(self, tasks: Tasks) -> None:
        tasks.every(CHECK_SECONDS, self._check)
        if self._bus.is_replicated:
            await contracts.GATEWAY_IS_UP.subscribe(self._bus, self._on_gateway)
            tasks.every(CHECK_SECONDS, lambda: contracts.GATEWAY_IS_UP.publish(self._bus, self._id))

    @contextmanager
    def while_in_touch(self, close: Callable[[Exception], None]) -> Iterator[None]:
        """Close a socket if this machine is cut off, since another can probably serve it."""
        if self._is_cut_off:
            raise Unavailable
        self._sockets.add(close)
        try:
            yield
        finally:
            self._sockets.discard(close)

    @property
    def _is_cut_off(self) -> bool:
        """While NATS elects a leader, gateways are paused too, but still hear each other."""
        heard_at = self._heard_another_at
        is_alone = heard_at is not None and time.monotonic() - heard_at > ALONE_SECONDS
        return self.is_paused and is_alone

    def _on_gateway(self, gateway: str) -> None:
        if gateway != self._id:
            self._heard_another_at = time.monotonic()

    async def _check(self) -> None:
        try:
            is_playable = await contracts.IS_PLAYABLE.call(self._bus, None, timeout_seconds=2)
        except Unavailable:
            is_playable = False
        if is_playable and self.is_paused:
            self._bus.note_interruption()
        self.is_paused = not is_playable
        for close in self._sockets if self._is_cut_off else ():
            close(Unavailable())
