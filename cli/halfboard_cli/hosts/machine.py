"""What the operator's commands ask of a machine. Every method may raise `OperatorError`."""

from asyncio.subprocess import Process
from contextlib import AbstractAsyncContextManager
from typing import IO, Protocol

Pipe = IO[bytes] | int | None


class Machine(Protocol):
    name: str

    async def install(self) -> None:
        """Give it its configuration."""

    async def start_servers(self, *, is_founding: bool = False) -> None:
        """Start those of `compose.yml`, and restart any whose configuration has changed."""

    async def erase(self) -> None:
        """Remove its containers and all its data."""

    async def ask(self, server: str, *command: str) -> str:
        """Run a command in a server's container, and return its output."""

    async def health(self, release: str | None = None) -> dict[str, bool]:
        """Return whether each of its servers is healthy, or each of a release's services."""

    async def releases(self) -> set[str]:
        """Return those that have services here, running or stopped."""

    async def start(self, release: str) -> None: ...

    async def stop(self, release: str) -> None:
        """Return once its services have ended. They stay stopped if the machine restarts."""

    async def remove(self, release: str) -> None: ...

    def running(
        self, release: str, *arguments: str, stdin: Pipe = None, stdout: Pipe = None
    ) -> AbstractAsyncContextManager[Process]:
        """Run that release's `halfboard` command, which is ended if the block is left early."""


class Images(Protocol):
    """Getting the same programs onto all the machines."""

    async def provide_servers(self, *, is_rebuilt: bool = False) -> None: ...

    async def build(self, release: str) -> None: ...

    async def share(self, release: str) -> None:
        """Copy its image to the machines that lack it."""
