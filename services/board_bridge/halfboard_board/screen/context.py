"""What the routes share: the bridge, and relaying to the site what the board does not hold."""

from typing import Annotated

from fastapi import Depends, Request, Response
from starlette.requests import HTTPConnection

from halfboard.coach.tutor import ANSWER_SECONDS
from halfboard.game.ids import is_id
from halfboard.http.bodies import read_bytes
from halfboard.refusal import NoSuchGame, Refusal
from halfboard_board.bridge import Bridge
from halfboard_board.games.store import StoredGame

MAX_RELAYED_BYTES = 16 * 1024 * 1024
RELAY_SECONDS = 10
SLOW_ROUTES = {"/imports": 600, "/retry/verdict": ANSWER_SECONDS}
"""The seconds to wait, by the end of the path."""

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
        patience=next((s for end, s in SLOW_ROUTES.items() if path.endswith(end)), RELAY_SECONDS),
    )
    headers = {name: value for name, value in response.headers.items() if name in _RELAYED_HEADERS}
    return Response(response.content, response.status_code, headers)


def stored_game(game_id: str, bridge: Bridge) -> StoredGame | None:
    """Return None for a game that is not the board's own."""
    game, local_game = bridge.store.games.get(game_id), bridge.solo_games.by_id.get(game_id)
    if game is None and local_game:
        if local_game.game.status == "aborted":
            raise Refusal("game_aborted", "That game was called off unplayed.")
        raise Refusal("not_archived", "A game can be reviewed once it is over.")
    return game
