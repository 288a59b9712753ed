"""Turning a browser's push notifications on and off."""

from fastapi import Request

from halfboard.protocol.frames import Wire
from halfboard_gateway.core.callers import SessionBearer
from halfboard_gateway.core.context import Gateway, Given
from halfboard_gateway.core.limits import PUSH_SUBSCRIPTIONS
from halfboard_gateway.core.routing import Body, Routes
from halfboard_gateway.notices.push import Push
from halfboard_gateway.notices.push_subscriptions import PushSubscription

router = Routes(tags=["push"])


class PushState(Wire, frozen=True):
    key: str | None
    """None if the operator has turned push off."""
    endpoint: str | None
    """That of this session's subscription."""


@router.get("/me/push")
async def get_push_state(request: Request, bearer: SessionBearer, push: Given[Push]) -> PushState:
    key = push.key.public if push.services.are_offered else None
    endpoint = await push.subscriptions.endpoint_of(bearer.digest, _site(request))
    return PushState(key, endpoint)


@router.put("/me/push")
async def subscribe(
    request: Request,
    bearer: SessionBearer,
    gateway: Gateway,
    push: Given[Push],
    subscription: Body[PushSubscription],
) -> None:
    push.services.address(subscription.endpoint)
    await gateway.limits.consume_everywhere(PUSH_SUBSCRIPTIONS, bearer.player.id)
    await push.subscriptions.put(bearer.digest, subscription, _site(request))


@router.delete("/me/push")
async def unsubscribe(bearer: SessionBearer, push: Given[Push]) -> None:
    await push.subscriptions.end([bearer.digest])


def _site(request: Request) -> str:
    """Browsers offer push only over https, whatever a proxy passes on."""
    return f"https://{request.url.hostname}"
