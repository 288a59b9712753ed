"""What a JetStream stream is called and how it is set up. Only `halfboard migrate` creates them."""

from typing import Any

from halfboard.bus.connection import Bus


class Stream:
    def __init__(self, name: str, prefix: str, **options: Any) -> None:
        self.name = name
        self.prefix = prefix
        self.everything = f"{prefix}.>"
        self._options = options

    async def declare(self, bus: Bus) -> None:
        await bus.declare_stream(self.name, self.everything, **self._options)

    async def is_empty(self, bus: Bus) -> bool:
        return await bus.last(self.name, self.everything) is None
