"""Health and metrics for one service, on a port that is not the public one."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import prometheus_client
from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from halfboard.runtime.readiness import readiness
from halfboard.runtime.tasks import Tasks
from halfboard.runtime.webserver import listen, serving
from halfboard_cli.hosting.disk import Disk
from halfboard_cli.hosting.process import Service

DISK_SECONDS = 5


@asynccontextmanager
async def observed(service: Service, host: str, port: int, disk: Disk) -> AsyncIterator[None]:
    """Serve the port while the service is still starting, which lasts as long as NATS is down."""
    is_running = False

    async def has_started() -> bool:
        return is_running

    readiness.watch("start", has_started)
    routes = [
        Route("/healthz", _is_alive),
        Route("/readyz", _is_ready),
        Route("/metrics", _metrics),
    ]
    async with serving(Starlette(routes=routes), listen(host, port)), service, Tasks() as tasks:
        tasks.every(DISK_SECONDS, disk.measure, at_once=True)
        is_running = True
        yield


async def _is_alive(_: Request) -> Response:
    return JSONResponse({"status": "alive"})


async def _is_ready(_: Request) -> Response:
    failing, degraded = await readiness.health()
    said = {"waitingFor": failing} | ({"degraded": degraded} if degraded else {})
    return JSONResponse(said, 503 if failing else 200)


async def _metrics(_: Request) -> Response:
    content = prometheus_client.generate_latest()
    return Response(content, media_type=prometheus_client.CONTENT_TYPE_LATEST)
