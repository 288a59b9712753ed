"""What the routes share: the bridge, and relaying to the site what the board does not hold."""

from typing import Annotated

from fastapi import Depends, Request, Response
from starlette.requests import HTTPConnection

from halfboard.game.ids import is_id
from halfboard.http.bodies import read_bytes
from halfboard.refusal import NoSuchGame, Refusal
from halfboard_board.bridge import Bridge

MAX_RELAYED_BYTES = 16 * 1024 * 1024
RELAY_SECONDS = 10
IMPORT_SECONDS = 600

_RELAYED_HEADERS = ("content-type", "content-disposition")


async def _bridge(connection: HTTPConnection) -> Bridge:
    bridge: Bridge = connection.app.state.bridge
    return bridge


CurrentBridge = Annotated[Bridge, Depends(_bridge)]


async def relay(request: Request, bridge: Bridge, body: bytes | None = None) -> Response:
    """Forward the request to the site as the linked player. Pass `body` if it was already read."""
    game_id = request.path_params.get("game_id")
    site = bridge.link.site
    if game_id is not None and not (site and is_id(game_id)):
        raise NoSuchGame
    if site is None:
        raise Refusal("account_needed", "That needs a Halfboard site. Link the board to one first.")
    path = request.url.path.removeprefix("/api/v1")
    response = await site.send(
        request.method,
        f"{path}?{request.url.query}",
        await read_bytes(request, MAX_RELAYED_BYTES) if body is None else body,
        patience=IMPORT_SECONDS if path == "/imports" else RELAY_SECONDS,
    )
    headers = {name: value for name, value in response.headers.items() if name in _RELAYED_HEADERS}
    return Response(response.content, response.status_code, headers)
