"""What the routes work with, and how they ask for it."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import Depends
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer
from starlette.requests import HTTPConnection

from halfboard.bus.connection import Bus
from halfboard.bus.live import LiveGames
from halfboard.bus.queue import WorkQueue
from halfboard.refusal import Refusal
from halfboard_gateway.identity.registry import Registry
from halfboard_gateway.identity.terms import Bearer, Player
from halfboard_gateway.limits import Limits
from halfboard_gateway.lobby.noticeboard import Noticeboard
from halfboard_gateway.lobby.pairing import Pairing
from halfboard_gateway.lobby.usher import Usher
from halfboard_gateway.review.desk import ReviewDesk
from halfboard_gateway.sockets.rooms import Rooms


@dataclass(frozen=True)
class Context:
    bus: Bus
    live: LiveGames
    erasures: WorkQueue
    rooms: Rooms
    registry: Registry
    limits: Limits
    review: ReviewDesk
    usher: Usher
    noticeboard: Noticeboard
    pairing: Pairing


async def _context(connection: HTTPConnection) -> Context:
    context: Context = connection.app.state.context
    return context


Gateway = Annotated[Context, Depends(_context)]
_Header = Annotated[HTTPAuthorizationCredentials | None, Depends(HTTPBearer(auto_error=False))]


# These call each other, since FastAPI takes long over every level of dependencies.
async def _visitor(connection: HTTPConnection, header: _Header) -> Bearer | None:
    doorman = (await _context(connection)).registry.doorman
    return await doorman.identify(header.credentials if header else None)


Visitor = Annotated[Bearer | None, Depends(_visitor)]
"""Whoever is calling; None for a missing or unknown token."""


async def _known(connection: HTTPConnection, header: _Header) -> Bearer:
    if bearer := await _visitor(connection, header):
        return bearer
    raise Refusal("unauthorized", "Send a token from POST /guests as `Authorization: Bearer`.")


Known = Annotated[Bearer, Depends(_known)]


async def _caller(connection: HTTPConnection, header: _Header) -> Player:
    return (await _known(connection, header)).player


Caller = Annotated[Player, Depends(_caller)]


async def _in_person(known: Known) -> Bearer:
    if known.kind != "session":
        raise Refusal("forbidden", "A program's or a board's token cannot do that. Sign in.")
    return known


InPerson = Annotated[Bearer, Depends(_in_person)]
