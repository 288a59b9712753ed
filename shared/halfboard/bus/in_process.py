"""Shortcuts for `serve`, where the gateway and the only game worker share a process.

A command is then a function call, and a room is handed each entry with the game that it led to.
A player's notices are handed over likewise. That saves most of a move's NATS messages, and applying
it a second time. Only the append still goes through NATS. With several processes these stay off,
since there may be other writers.
"""

from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from typing import Any


class InProcess:
    def __init__(self) -> None:
        self.is_on = False
        self.partitions: dict[int, Callable[[Any], Awaitable[int]]] = {}
        self.followers: dict[str, Callable[[Any], None]] = {}
        self.listeners: dict[str, Callable[[Any], None]] = {}

    @contextmanager
    def switched_on(self) -> Iterator[None]:
        self.is_on = True
        try:
            yield
        finally:
            self.is_on = False


in_process = InProcess()
