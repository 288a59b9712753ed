"""Carrying a player's notices from the game service to the gateways. None is stored."""

from collections.abc import Callable

import msgspec
from nats.aio.msg import Msg

from halfboard.bus.connection import Bus
from halfboard.bus.subscriptions import Unsubscribe
from halfboard.views.notices import AddressedNotice

Receive = Callable[[AddressedNotice], None]

_PUSH = "tell.gateway.push"
_notices = msgspec.json.Decoder(AddressedNotice)


async def publish(bus: Bus, addressed: AddressedNotice) -> None:
    if not bus.neighbours:
        await bus.tell(_subject(addressed.player), msgspec.json.encode(addressed))
    elif receive := bus.neighbours.players.get(addressed.player):
        receive(addressed)
    if addressed.push_seconds:
        await bus.tell(_PUSH, msgspec.json.encode(addressed))


def may_be_listening(bus: Bus, player: str) -> bool:
    """Whether the player may have a socket open. Only `serve` holds all sockets and can say no."""
    return not bus.neighbours or player in bus.neighbours.players


async def follow(bus: Bus, player: str, receive: Receive) -> Unsubscribe:
    """Call `receive` with the player's notices. A process follows a player once at a time."""
    if bus.neighbours:
        return bus.neighbours.players.subscribe(player, receive)
    return await bus.subscribe(_subject(player), _decoding(receive))


async def take_pushes(bus: Bus, receive: Receive) -> None:
    """Take turns with the other gateways at the notices that are to be pushed."""
    await bus.subscribe(_PUSH, _decoding(receive), queue="replicas")


def _subject(player: str) -> str:
    return f"tell.player.{player}"


def _decoding(receive: Receive) -> Callable[[Msg], None]:
    return lambda message: receive(_notices.decode(message.data))
