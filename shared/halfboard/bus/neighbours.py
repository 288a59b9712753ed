"""Shortcuts between the gateway and the only game worker, when `serve` runs them in one process.

A command is then a function call, a room is handed each entry with the game that it led to, and a
player's notices are handed over likewise. That halves the cost of a move. Only the append still
goes through NATS.
"""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from typing import Any

from halfboard.bus.subscriptions import Unsubscribe


class Receivers(dict[str, Callable[[Any], None]]):
    def subscribe(self, key: str, receive: Callable[[Any], None]) -> Unsubscribe:
        async def unsubscribe() -> None:
            if self.get(key) == receive:
                del self[key]

        self[key] = receive
        return unsubscribe


@dataclass(frozen=True)
class Neighbours:
    partitions: dict[int, Callable[[Any], Awaitable[int]]] = field(default_factory=dict)
    games: Receivers = field(default_factory=Receivers)
    players: Receivers = field(default_factory=Receivers)
