"""The gateway's shared objects, and the FastAPI dependencies that routes declare."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import Depends
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer
from starlette.requests import HTTPConnection

from halfboard.bus.connection import Bus
from halfboard.bus.live import LiveGames
from halfboard.bus.queue import WorkQueue
from halfboard.refusal import Refusal
from halfboard.runtime.settings import Settings
from halfboard.runtime.tasks import Tasks
from halfboard_gateway.chat.chat import Chat
from halfboard_gateway.chat.readers import ChatReaders
from halfboard_gateway.identity.store import IdentityStore
from halfboard_gateway.identity.types import Bearer, Player
from halfboard_gateway.limits import Limits
from halfboard_gateway.lobby.blocks import Blocks
from halfboard_gateway.lobby.challenges import Challenging
from halfboard_gateway.lobby.pairing import Pairing
from halfboard_gateway.lobby.public_games import PublicGames
from halfboard_gateway.lobby.rematches import Rematches
from halfboard_gateway.lobby.seating import Seating
from halfboard_gateway.moderation.acts import Acts
from halfboard_gateway.moderation.conflicts import Conflicts
from halfboard_gateway.moderation.reports import ReportQueue
from halfboard_gateway.notices.listeners import Listeners
from halfboard_gateway.notices.push import Push
from halfboard_gateway.outages import OutageMonitor
from halfboard_gateway.review.archive_client import ArchiveClient
from halfboard_gateway.rooms.registry import RoomRegistry
from halfboard_gateway.studies.registry import StudyRegistry
from halfboard_gateway.studies.store import StudyStore


@dataclass(frozen=True)
class Context:
    settings: Settings
    tasks: Tasks
    bus: Bus
    outages: OutageMonitor
    live: LiveGames
    erasures: WorkQueue
    rooms: RoomRegistry
    identity: IdentityStore
    limits: Limits
    reports: ReportQueue
    acts: Acts
    conflicts: Conflicts
    review: ArchiveClient
    seating: Seating
    rematches: Rematches
    public_games: PublicGames
    pairing: Pairing
    blocks: Blocks
    challenging: Challenging
    listeners: Listeners
    push: Push
    chat: Chat
    chat_readers: ChatReaders
    studies: StudyStore
    study_rooms: StudyRegistry


async def _context(connection: HTTPConnection) -> Context:
    context: Context = connection.app.state.context
    return context


Gateway = Annotated[Context, Depends(_context)]
_Header = Annotated[HTTPAuthorizationCredentials | None, Depends(HTTPBearer(auto_error=False))]


# These call each other directly, because each level of `Depends` slows a request down.
async def _optional_bearer(connection: HTTPConnection, header: _Header) -> Bearer | None:
    authenticator = (await _context(connection)).identity.authenticator
    return await authenticator.identify(header.credentials if header else None)


OptionalBearer = Annotated[Bearer | None, Depends(_optional_bearer)]
"""Whoever is calling; None for a missing or unknown token."""


async def _any_bearer(connection: HTTPConnection, header: _Header) -> Bearer:
    if bearer := await _optional_bearer(connection, header):
        return bearer
    raise Refusal("unauthorized", "Send a token from POST /guests as `Authorization: Bearer`.")


AnyBearer = Annotated[Bearer, Depends(_any_bearer)]


async def _caller(connection: HTTPConnection, header: _Header) -> Player:
    return (await _any_bearer(connection, header)).player


Caller = Annotated[Player, Depends(_caller)]


async def _session_bearer(bearer: AnyBearer) -> Bearer:
    if bearer.kind != "session":
        raise Refusal("forbidden", "A program's or a board's token cannot do that. Sign in.")
    return bearer


SessionBearer = Annotated[Bearer, Depends(_session_bearer)]


async def _data_owner(connection: HTTPConnection, header: _Header) -> Bearer:
    authenticator = (await _context(connection)).identity.authenticator
    bearer = await authenticator.identify_even_if_banned(header.credentials if header else None)
    return await _session_bearer(bearer or await _any_bearer(connection, header))


DataOwner = Annotated[Bearer, Depends(_data_owner)]
"""A session, even a banned player's."""


async def _moderator(bearer: SessionBearer, gateway: Gateway) -> Player:
    if not (await gateway.identity.people.find(bearer.player.id)).moderator:
        raise Refusal("forbidden", "That is for moderators.")
    return bearer.player


Moderator = Annotated[Player, Depends(_moderator)]
