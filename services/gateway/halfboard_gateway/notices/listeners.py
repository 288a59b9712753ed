"""The players' own sockets on this gateway. Each player is followed once, whatever their tabs."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from typing import NamedTuple

from halfboard.bus import notices
from halfboard.bus.connection import Bus
from halfboard.bus.subscriptions import Unsubscribe
from halfboard.game.names import LookUpNames
from halfboard.runtime.tasks import Tasks
from halfboard.views.notices import AddressedNotice
from halfboard_gateway.notices.naming import encode_with_name


class Listener(NamedTuple):
    send: Callable[[str], None]
    disconnect: Callable[[], None]


@dataclass(slots=True)
class _Followed:
    listeners: set[Listener] = field(default_factory=set)
    in_order: asyncio.Lock = field(default_factory=asyncio.Lock)
    unfollow: Unsubscribe | None = None


class Listeners:
    def __init__(self, bus: Bus, tasks: Tasks, look_up_names: LookUpNames) -> None:
        self._bus = bus
        self._tasks = tasks
        self._look_up_names = look_up_names
        self._followed: dict[str, _Followed] = {}
        bus.on_disconnect.append(self._disconnect_all)

    @asynccontextmanager
    async def listening(self, player: str, listener: Listener) -> AsyncIterator[None]:
        """Send the listener every notice from the moment of entering. Raises `Unavailable`."""
        followed = self._followed.setdefault(player, _Followed())
        followed.listeners.add(listener)
        try:
            async with followed.in_order:
                if followed.unfollow is None:
                    followed.unfollow = await notices.follow(self._bus, player, self._on_notice)
            await self._bus.flush()
            yield
        finally:
            followed.listeners.remove(listener)
            if not followed.listeners:
                del self._followed[player]
                if followed.unfollow is not None:
                    await followed.unfollow()

    def _on_notice(self, addressed: AddressedNotice) -> None:
        if followed := self._followed.get(addressed.player):
            self._tasks.spawn(self._deliver(addressed, followed))

    async def _deliver(self, addressed: AddressedNotice, followed: _Followed) -> None:
        async with followed.in_order:
            text = (await encode_with_name(addressed, self._look_up_names)).decode()
            for listener in followed.listeners:
                listener.send(text)

    def _disconnect_all(self) -> None:
        """Notices are lost while NATS is away. A client that reconnects knows to catch up."""
        for followed in self._followed.values():
            for listener in followed.listeners:
                listener.disconnect()
