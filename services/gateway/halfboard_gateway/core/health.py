"""Health checks and metrics."""

import prometheus_client
from fastapi import APIRouter, Request, Response

from halfboard.http.bodies import json_response
from halfboard.refusal import Refusal
from halfboard.runtime.readiness import readiness
from halfboard_gateway.core.limits import address_of
from halfboard_gateway.core.openapi import documented

router = APIRouter(tags=["operations"])


@router.get("/healthz", **documented(dict[str, str]))
async def is_alive() -> Response:
    return json_response({"status": "alive"})


@router.get("/readyz", **documented(dict[str, str]))
async def is_ready() -> Response:
    """200 once a game can be played."""
    if failing := await readiness.failing():
        raise Refusal("unavailable", f"Waiting for: {', '.join(failing)}.")
    return json_response({"status": "ready"})


@router.get("/metrics", response_class=Response)
async def metrics(request: Request) -> Response:
    """Served to localhost only. A request through a local proxy is recognised by its header."""
    is_local = address_of(request) in ("127.0.0.1", "::/64")
    if not is_local or "x-forwarded-for" in request.headers:
        raise Refusal("not_found", "The metrics are not public.")
    return Response(
        prometheus_client.generate_latest(), media_type=prometheus_client.CONTENT_TYPE_LATEST
    )
