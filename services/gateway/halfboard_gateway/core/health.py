"""Health checks and metrics."""

import prometheus_client
from fastapi import Request, Response

from halfboard.refusal import Refusal
from halfboard.runtime.readiness import readiness
from halfboard_gateway.core.limits import address_of
from halfboard_gateway.core.routing import Routes

router = Routes(tags=["operations"])


@router.get("/healthz")
async def is_alive() -> dict[str, str]:
    return {"status": "alive"}


@router.get("/readyz")
async def is_ready() -> dict[str, str | list[str]]:
    """200 while a game can be played. `degraded` then lists what else is out of reach, if any."""
    failing, degraded = await readiness.health()
    if failing:
        raise Refusal("unavailable", f"Waiting for: {', '.join(failing)}.")
    return {"status": "ready", "degraded": degraded} if degraded else {"status": "ready"}


@router.get("/metrics", response_class=Response)
async def metrics(request: Request) -> Response:
    """Served to localhost only. A request through a local proxy is recognised by its header."""
    is_local = address_of(request) in ("127.0.0.1", "::/64")
    if not is_local or "x-forwarded-for" in request.headers:
        raise Refusal("not_found", "The metrics are not public.")
    return Response(
        prometheus_client.generate_latest(), media_type=prometheus_client.CONTENT_TYPE_LATEST
    )
