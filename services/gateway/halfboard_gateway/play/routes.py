"""A game's current frame, and the rules and limits that games are played under."""

from fastapi import APIRouter, Response

from halfboard.http.bodies import json_response
from halfboard.protocol.frames import Frame, Wire
from halfboard.protocol.rulesets import OFFERED_RULESETS, Rulesets
from halfboard.runtime.time import now_ms
from halfboard.views.game import view, viewer_of
from halfboard_gateway.core.callers import OptionalBearer
from halfboard_gateway.core.context import Gateway
from halfboard_gateway.core.openapi import documented

router = APIRouter(tags=["games"])


class SiteLimits(Wire, frozen=True):
    abandon_after: float


@router.get("/limits", **documented(SiteLimits))
async def get_limits(gateway: Gateway) -> Response:
    return json_response(SiteLimits(gateway.settings.abandon_after))


@router.get("/rulesets", **documented(Rulesets))
async def list_rulesets() -> Response:
    return json_response(OFFERED_RULESETS)


@router.get("/games/{game_id}", **documented(Frame))
async def get_game(game_id: str, bearer: OptionalBearer, gateway: Gateway) -> Response:
    game = await gateway.games.game(game_id)
    return json_response(
        view(game, viewer_of(game, bearer.player.id if bearer else None), now_ms())
    )
