"""What an operator's tools ask."""

import prometheus_client
from fastapi import APIRouter, Response

from halfboard.bus import contracts
from halfboard_gateway.context import Gateway
from halfboard_gateway.http.bodies import answer
from halfboard_gateway.http.openapi import described

router = APIRouter(tags=["operations"])


@router.get("/healthz", **described(dict[str, str]))
async def is_alive() -> Response:
    return answer({"status": "alive"})


@router.get("/readyz", **described(dict[str, str]))
async def is_ready(gateway: Gateway) -> Response:
    """200 once a game can be played."""
    await contracts.COUNT_LIVE.call(gateway.bus, None)
    await gateway.players.check_reachable()
    return answer({"status": "ready"})


@router.get("/metrics", response_class=Response)
async def metrics() -> Response:
    """Nothing here counts commands: on a quiet server that would betray a silent touch."""
    return Response(
        prometheus_client.generate_latest(), media_type=prometheus_client.CONTENT_TYPE_LATEST
    )
