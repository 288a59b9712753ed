"""What the routes work with, and how they ask for it."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import Depends
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer
from starlette.requests import HTTPConnection

from halfboard.bus.connection import Bus
from halfboard.bus.live import LiveGames
from halfboard.refusal import Refusal
from halfboard_gateway.identity.players import Player, Players
from halfboard_gateway.limits import Limits
from halfboard_gateway.review.desk import ReviewDesk
from halfboard_gateway.sockets.rooms import Rooms


@dataclass(frozen=True)
class Context:
    bus: Bus
    live: LiveGames
    rooms: Rooms
    players: Players
    limits: Limits
    review: ReviewDesk


async def _context(connection: HTTPConnection) -> Context:
    context: Context = connection.app.state.context
    return context


Gateway = Annotated[Context, Depends(_context)]
_Bearer = Annotated[HTTPAuthorizationCredentials | None, Depends(HTTPBearer(auto_error=False))]


async def _visitor(gateway: Gateway, bearer: _Bearer) -> Player | None:
    return await gateway.players.identify(bearer.credentials if bearer else None)


Visitor = Annotated[Player | None, Depends(_visitor)]
"""Whoever is calling: a player, or None for a missing or unknown token."""


async def _caller(visitor: Visitor) -> Player:
    if visitor is None:
        raise Refusal("unauthorized", "Send a token from POST /guests as `Authorization: Bearer`.")
    return visitor


Caller = Annotated[Player, Depends(_caller)]
