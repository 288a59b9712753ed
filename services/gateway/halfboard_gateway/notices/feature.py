"""Telling players of their games, on their own sockets and by push."""

from halfboard.bus import notices
from halfboard.stores.feature import Backend
from halfboard_gateway.core.context import Core, GatewayFeature, Parts
from halfboard_gateway.notices import room, routes
from halfboard_gateway.notices.push import Push
from halfboard_gateway.notices.push_key import load_push_key
from halfboard_gateway.notices.push_subscriptions import PushSubscriptions
from halfboard_gateway.notices.tables import push_keys, push_subscriptions


async def _start(core: Core, parts: Parts) -> None:
    parts.add(room.OwnRooms(core))
    key, subscriptions = await load_push_key(core.database), PushSubscriptions(core.database)
    push = parts.add(Push(core.settings, key, subscriptions, core.tasks, core.names))
    core.tasks.spawn(push.close_when_cancelled())
    await notices.take_pushes(core.bus, push.on_notice)


async def _export(backend: Backend, player: str) -> dict[str, object]:
    browsers = await PushSubscriptions(backend.database).of_player(player)
    return {"push": [each.subscription.endpoint for each in browsers]}


FEATURE = GatewayFeature(
    "notices",
    tables=[push_keys, push_subscriptions],
    export=_export,
    routers=[routes.router, room.router],
    start=_start,
)
