"""A board's link, and the position that waits for it."""

from halfboard_gateway.boards import routes
from halfboard_gateway.boards.links import Boards
from halfboard_gateway.boards.tables import board_links, board_positions
from halfboard_gateway.core.context import Core, GatewayFeature, Parts


async def _start(core: Core, parts: Parts) -> None:
    parts.add(Boards(core.database, core.identity.token_store))


FEATURE = GatewayFeature(
    "boards", tables=[board_links, board_positions], routers=[routes.router], start=_start
)
