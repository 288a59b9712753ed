"""Which release may run, where each is given a name in `HALFBOARD_RELEASE`.

The services of a new release are started early, and wait here. So an upgrade does not pause play
while they load, and those of an old release that come back afterwards do nothing.
"""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

import msgspec
import structlog

from halfboard.bus import contracts
from halfboard.bus.connection import Bus, connect
from halfboard.bus.endpoint import Topic
from halfboard.eventstore.bucket import Bucket
from halfboard.game.ids import new_id
from halfboard.refusal import Unavailable
from halfboard.runtime.errors import OperatorError
from halfboard.runtime.settings import Settings
from halfboard_cli.hosting.process import Service

POLL_SECONDS = 0.2
LOADING_SECONDS = 120

log = structlog.get_logger()


class _Running(msgspec.Struct):
    name: str
    format: int = 1


class _Waiting(msgspec.Struct):
    release: str
    process: str


RELEASE = Bucket("RELEASE", "release", _Running)
_WAITING = Topic("tell.release.waiting", _Waiting)


async def running_release(bus: Bus) -> str | None:
    running = (await RELEASE.get(bus, "name"))[0] if await bus.stream_info(RELEASE.name) else None
    return running.name if running else None


async def let_run(bus: Bus, release: str) -> None:
    await RELEASE.put(bus, "name", _Running(release))


@asynccontextmanager
async def in_its_turn(
    service: Service, settings: Settings, *, needs_gateway: bool
) -> AsyncIterator[None]:
    async with connect(settings, "waiting") as bus:
        await _wait_for_turn(bus, settings.release or "")
        if needs_gateway:
            await _wait_for_gateway(bus)
    async with service:
        yield


async def _wait_for_turn(bus: Bus, release: str) -> None:
    me, has_said = _Waiting(release, new_id()), False
    while True:
        with suppress(Unavailable):
            if (running := await running_release(bus)) == release:
                return
            if not has_said:
                log.info("waiting for this release's turn", release=release, running=running)
                has_said = True
        await _WAITING.publish(bus, me)
        await asyncio.sleep(POLL_SECONDS)


async def _wait_for_gateway(bus: Bus) -> None:
    """A game worker starts the clocks again, which is too early while nobody can reach a game."""
    while True:
        with suppress(Unavailable):
            await contracts.GET_ADDRESS.call(bus, None, timeout_seconds=1)
            return
        await asyncio.sleep(POLL_SECONDS / 2)


async def wait_until_loaded(bus: Bus, release: str, services: int) -> None:
    """Return once so many of its services wait for their turn, or raise `OperatorError`."""
    heard: set[str] = set()

    def hear(waiting: _Waiting) -> None:
        if waiting.release == release:
            heard.add(waiting.process)

    await _WAITING.subscribe(bus, hear)
    for _ in range(round(LOADING_SECONDS / POLL_SECONDS)):
        if len(heard) >= services:
            return
        await asyncio.sleep(POLL_SECONDS)
    raise OperatorError(f"Only {len(heard)} of the {services} new services have started.")
