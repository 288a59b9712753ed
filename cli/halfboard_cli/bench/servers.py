"""The servers that are measured, each a process with all that it starts."""

import asyncio
import os
import subprocess
import sys
import tempfile
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass

import platformdirs
import psutil

from halfboard.runtime.errors import OperatorError


@dataclass(frozen=True)
class MeasuredServer:
    url: str
    process: psutil.Process

    def cpu_seconds(self) -> float:
        return sum(sum(each.cpu_times()[:2]) for each in self._family())

    def memory_bytes(self) -> int:
        return sum(each.memory_info().rss for each in self._family())

    def _family(self) -> list[psutil.Process]:
        return [self.process, *self.process.children(recursive=True)]


@asynccontextmanager
async def own_server(
    data_dir: str | None = None, *, apart: bool = False, **settings: object
) -> AsyncIterator[MeasuredServer]:
    """Start a server with analysis off, since that is not part of a move's cost."""
    # The temporary folder is often in memory, where a sync costs nothing.
    on_disk = platformdirs.user_cache_path("halfboard", ensure_exists=True)
    with tempfile.TemporaryDirectory(prefix="bench-", dir=on_disk) as scratch:
        module = ["halfboard_cli.bench.apart"] if apart else ["halfboard_cli", "serve", "--port=0"]
        settings = {"analysis_workers": 0, "log_level": "warning", "rate_limits": False, **settings}
        async with _started(module, settings | {"data_dir": data_dir or scratch}) as measured:
            yield measured


@asynccontextmanager
async def own_relay(frame_bytes: int) -> AsyncIterator[MeasuredServer]:
    async with _started(["halfboard_cli.bench.relay", str(frame_bytes)], {}) as measured:
        yield measured


@asynccontextmanager
async def _started(module: list[str], settings: dict[str, object]) -> AsyncIterator[MeasuredServer]:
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
            raise OperatorError("The server to be measured did not start.")
        yield MeasuredServer(said[-1], psutil.Process(child.pid))
    finally:
        with suppress(ProcessLookupError):
            child.terminate()
        await child.wait()
