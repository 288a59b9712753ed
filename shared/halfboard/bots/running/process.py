"""A Python process that runs one call at a time, and is replaced if it hangs or dies."""

import asyncio
import os
import pickle
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import Self, TypeVar, TypeVarTuple, cast

from halfboard.bots.running import bot_calls, child
from halfboard.bots.running.player import BotFailed

START_SECONDS = 60
LOAD_SECONDS = 3600
"""The first import of a bot may have to compile it, and on a small computer."""

Arguments = TypeVarTuple("Arguments")
Outcome = TypeVar("Outcome")


class ProcessEnded(BotFailed):
    """The process exited, because of the bot or because it was killed from outside."""


class BotProcess:
    """The process starts with the first call. `patience` is the seconds that a call may take."""

    def __init__(self, patience: float, *, niceness: int = 0) -> None:
        self._patience = patience
        self._niceness = niceness
        self._process: asyncio.subprocess.Process | None = None
        self._loaded: set[str] = set()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.stop()

    async def load(self, bot: str) -> None:
        """Import a bot unless this process has, so that doing so does not count as its thinking."""
        if not self._is_running or bot not in self._loaded:
            await self.call(bot_calls.load, bot, patience=LOAD_SECONDS)
            self._loaded.add(bot)

    async def call(
        self,
        function: Callable[[*Arguments], Outcome],
        *arguments: *Arguments,
        patience: float | None = None,
    ) -> Outcome:
        """Return what a module's function returns in the process, or raise `BotFailed`."""
        patience = patience or self._patience
        try:
            if not self._is_running:
                await self._start()
            async with asyncio.timeout(patience):
                failure, outcome = await self._exchange((function, arguments))
        except BaseException as error:
            # Stop the process, or a late answer would be mistaken for the next call's.
            await self.stop()
            if isinstance(error, TimeoutError):
                raise BotFailed(f"it gave no answer in {patience:g} s") from None
            if isinstance(error, EOFError | OSError):
                raise ProcessEnded("its process ended") from None
            raise
        if failure:
            raise BotFailed(failure)
        return cast(Outcome, outcome)

    async def stop(self) -> None:
        process, self._process = self._process, None
        if process:
            with suppress(ProcessLookupError):
                process.kill()
            await process.wait()

    @property
    def _is_running(self) -> bool:
        return self._process is not None and self._process.returncode is None

    async def _start(self) -> None:
        self._loaded.clear()
        self._process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-P", "-m", child.__name__, str(self._niceness)),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env={**os.environ, "PYTHONHASHSEED": "0"},  # a seed must also fix the order of sets
        )
        async with asyncio.timeout(START_SECONDS):
            await self._exchange((child.set_module_path, (sys.path,)))

    async def _exchange(self, request: object) -> tuple[str | None, object]:
        assert self._process
        stdin, stdout = self._process.stdin, self._process.stdout
        assert stdin
        assert stdout
        stdin.write(pickle.dumps(request))
        (size,) = child.SIZE.unpack(await stdout.readexactly(child.SIZE.size))
        failure, outcome = pickle.loads(await stdout.readexactly(size))
        return failure, outcome
