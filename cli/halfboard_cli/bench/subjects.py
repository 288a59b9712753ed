"""The servers that are measured, each a process with all that it starts."""

import asyncio
import os
import subprocess
import sys
import tempfile
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass

import psutil

from halfboard.runtime.problem import Problem


@dataclass(frozen=True)
class Subject:
    url: str
    process: psutil.Process

    def cpu_seconds(self) -> float:
        return sum(sum(each.cpu_times()[:2]) for each in self._family())

    def memory_bytes(self) -> int:
        return sum(each.memory_info().rss for each in self._family())

    def _family(self) -> list[psutil.Process]:
        return [self.process, *self.process.children(recursive=True)]


@asynccontextmanager
async def own_server(data_dir: str | None = None, **settings: object) -> AsyncIterator[Subject]:
    """It archives every game, but only queues them for analysis, which is no cost of a move."""
    with tempfile.TemporaryDirectory(prefix="halfboard-bench-") as scratch:
        serve = ["halfboard_cli", "serve", "--port", "0"]
        settings = {"analysis_workers": 0, "log_level": "warning", "rate_limits": False, **settings}
        async with _started([*serve, "--data-dir", data_dir or scratch], settings) as subject:
            yield subject


@asynccontextmanager
async def own_relay(frame_bytes: int) -> AsyncIterator[Subject]:
    async with _started(["halfboard_cli.bench.relay", str(frame_bytes)], {}) as subject:
        yield subject


@asynccontextmanager
async def _started(module: list[str], settings: dict[str, object]) -> AsyncIterator[Subject]:
    # The operator's own settings could point it at their real database.
    environment = {k: v for k, v in os.environ.items() if not k.upper().startswith("HALFBOARD_")}
    environment |= {f"HALFBOARD_{name.upper()}": str(value) for name, value in settings.items()}
    child = await asyncio.create_subprocess_exec(
        sys.executable, "-P", "-m", *module, stdout=subprocess.PIPE, env=environment
    )
    try:
        assert child.stdout
        said = (await child.stdout.readline()).decode().split()
        if not said:
            raise Problem("The server to be measured did not start.")
        yield Subject(said[-1], psutil.Process(child.pid))
    finally:
        with suppress(ProcessLookupError):
            child.terminate()
        await child.wait()
