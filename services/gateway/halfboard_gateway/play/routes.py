"""A game's current frame, and the rules and limits that games are played under."""

from halfboard.protocol.frames import Frame, Wire
from halfboard.protocol.rulesets import OFFERED_RULESETS, Rulesets
from halfboard.runtime.time import now_ms
from halfboard.views.game import view, viewer_of
from halfboard_gateway.core.callers import OptionalBearer
from halfboard_gateway.core.context import Gateway
from halfboard_gateway.core.routing import Routes

router = Routes(tags=["games"])


class SiteLimits(Wire, frozen=True):
    abandon_after: float


@router.get("/limits")
async def get_limits(gateway: Gateway) -> SiteLimits:
    return SiteLimits(gateway.settings.abandon_after)


@router.get("/rulesets")
async def list_rulesets() -> Rulesets:
    return OFFERED_RULESETS


@router.get("/games/{game_id}")
async def get_game(game_id: str, bearer: OptionalBearer, gateway: Gateway) -> Frame:
    game = await gateway.games.game(game_id)
    return view(game, viewer_of(game, bearer.player.id if bearer else None), now_ms())
