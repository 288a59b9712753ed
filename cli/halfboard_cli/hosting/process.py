"""Running a service until a signal stops it."""

import asyncio
import importlib
import resource
import signal
from collections.abc import AsyncIterator, Awaitable
from contextlib import AbstractAsyncContextManager, asynccontextmanager, suppress
from typing import TypeVar

import uvloop

from halfboard.bus.connection import connect
from halfboard.refusal import Unavailable
from halfboard.runtime.gc_tuning import run_tuned_gc
from halfboard.runtime.logs import configure_logs
from halfboard.runtime.settings import Settings
from halfboard.runtime.tasks import Tasks
from halfboard_cli.hosting.marks import require_ready

Service = AbstractAsyncContextManager[None]
Result = TypeVar("Result")

WANTED_FILES = 65_536


def service_named(name: str, settings: Settings) -> Service:
    """Import only this service, so that the process loads no other's code."""
    service: Service = importlib.import_module(f"halfboard_{name}.service").running(settings)
    return service


@asynccontextmanager
async def checked(service: Service, settings: Settings) -> AsyncIterator[None]:
    """Raises `OperatorError` in place of starting on data that is not ready."""
    async with connect(settings, "check") as bus:
        while True:
            with suppress(Unavailable):
                await require_ready(bus)
                break
            await asyncio.sleep(0.25)
    async with service:
        yield


def run_until_stopped(service: Service, settings: Settings) -> None:
    async def run() -> None:
        async with service:
            await run_tuned_gc()

    async def run_until_signal() -> None:
        task = asyncio.create_task(run())
        for number in (signal.SIGINT, signal.SIGTERM):
            asyncio.get_running_loop().add_signal_handler(number, task.cancel)
        with suppress(asyncio.CancelledError):
            await task

    configure_logs(as_json=settings.log_json, level=settings.log_level)
    _allow_many_sockets()
    uvloop.run(run_until_signal())


def run_load(work: Awaitable[Result]) -> Result:
    """Run a load generator with a tuned collector, since its pauses would count as latency."""

    async def run() -> Result:
        async with Tasks() as tasks:
            tasks.spawn(run_tuned_gc())
            return await work

    _allow_many_sockets()
    return uvloop.run(run())


def _allow_many_sockets() -> None:
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = WANTED_FILES if hard == resource.RLIM_INFINITY else min(WANTED_FILES, hard)
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
