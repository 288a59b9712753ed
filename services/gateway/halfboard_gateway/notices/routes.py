"""Turning a browser's push notifications on and off."""

from fastapi import APIRouter, Request, Response

from halfboard.http.bodies import json_response, no_content, read_json
from halfboard.protocol.frames import Wire
from halfboard_gateway.core.callers import (
    SessionBearer,
)
from halfboard_gateway.core.context import Gateway, Given
from halfboard_gateway.core.limits import PUSH_SUBSCRIPTIONS
from halfboard_gateway.core.openapi import documented
from halfboard_gateway.notices.push import Push
from halfboard_gateway.notices.push_subscriptions import PushSubscription

router = APIRouter(tags=["push"])


class PushState(Wire, frozen=True):
    key: str | None
    """None if the operator has turned push off."""
    endpoint: str | None
    """That of this session's subscription."""


@router.get("/me/push", **documented(PushState))
async def get_push_state(request: Request, bearer: SessionBearer, push: Given[Push]) -> Response:
    key = push.key.public if push.services.are_offered else None
    endpoint = await push.subscriptions.endpoint_of(bearer.digest, _site(request))
    return json_response(PushState(key, endpoint))


@router.put("/me/push", **documented(None, body=PushSubscription, status=204))
async def subscribe(
    request: Request, bearer: SessionBearer, gateway: Gateway, push: Given[Push]
) -> Response:
    subscription = await read_json(request, PushSubscription)
    push.services.address(subscription.endpoint)
    await gateway.limits.consume_everywhere(PUSH_SUBSCRIPTIONS, bearer.player.id)
    await push.subscriptions.put(bearer.digest, subscription, _site(request))
    return no_content()


@router.delete("/me/push", **documented(None, status=204))
async def unsubscribe(bearer: SessionBearer, push: Given[Push]) -> Response:
    await push.subscriptions.end([bearer.digest])
    return no_content()


def _site(request: Request) -> str:
    """Browsers offer push only over https, whatever a proxy passes on."""
    return f"https://{request.url.hostname}"
