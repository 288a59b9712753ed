"""Listing and declining challenges, and blocking players."""

from fastapi import APIRouter, Request, Response

from halfboard.http.bodies import json_response, no_content, read_json
from halfboard.protocol.frames import Wire
from halfboard.protocol.games import SeatAssignment
from halfboard.protocol.lobby import BlockedPlayers, Challenges
from halfboard_gateway.core.callers import (
    Caller,
)
from halfboard_gateway.core.context import Gateway, Given
from halfboard_gateway.core.limits import BLOCKS
from halfboard_gateway.core.openapi import documented
from halfboard_gateway.lobby.blocks import Blocks
from halfboard_gateway.lobby.challenges import OpenChallenges

router = APIRouter(tags=["challenges"])


class DeclineOptions(Wire, frozen=True):
    block: bool = False


@router.get("/me/challenges", **documented(Challenges))
async def list_challenges(caller: Caller, challenges: Given[OpenChallenges]) -> Response:
    return json_response(await challenges.of(caller.id))


@router.post("/games/{game_id}/decline", **documented(SeatAssignment, body=DeclineOptions))
async def decline(
    game_id: str, request: Request, caller: Caller, challenges: Given[OpenChallenges]
) -> Response:
    options = await read_json(request, DeclineOptions)
    await challenges.decline(caller.id, game_id, block=options.block)
    return json_response(SeatAssignment(game_id, None))


@router.get("/me/blocks", **documented(BlockedPlayers))
async def list_blocked(caller: Caller, blocks: Given[Blocks]) -> Response:
    blocked = await blocks.blocked_by(caller.id)
    return json_response(BlockedPlayers(list(blocked.values())))


@router.put("/me/blocks/{username}", **documented(None, status=204))
async def block(
    username: str, caller: Caller, gateway: Gateway, challenges: Given[OpenChallenges]
) -> Response:
    await gateway.limits.consume_everywhere(BLOCKS, caller.id)
    other = await gateway.identity.people.named(username)
    await challenges.block(caller.id, other.id)
    return no_content()


@router.delete("/me/blocks/{username}", **documented(None, status=204))
async def unblock(username: str, caller: Caller, blocks: Given[Blocks]) -> Response:
    """A guest has no username, so give the block's `id` in its place."""
    await blocks.remove(caller.id, username)
    return no_content()
