"""Listing and declining challenges, and blocking players."""

from halfboard.protocol.frames import Wire
from halfboard.protocol.games import SeatAssignment
from halfboard.protocol.lobby import BlockedPlayers, Challenges
from halfboard_gateway.core.callers import Caller
from halfboard_gateway.core.context import Gateway, Given
from halfboard_gateway.core.limits import BLOCKS
from halfboard_gateway.core.routing import Body, Routes
from halfboard_gateway.lobby.blocks import Blocks
from halfboard_gateway.lobby.challenges import OpenChallenges

router = Routes(tags=["challenges"])


class DeclineOptions(Wire, frozen=True):
    block: bool = False


@router.get("/me/challenges")
async def list_challenges(caller: Caller, challenges: Given[OpenChallenges]) -> Challenges:
    return await challenges.of(caller.id)


@router.post("/games/{game_id}/decline")
async def decline(
    game_id: str, caller: Caller, challenges: Given[OpenChallenges], options: Body[DeclineOptions]
) -> SeatAssignment:
    await challenges.decline(caller.id, game_id, block=options.block)
    return SeatAssignment(game_id, None)


@router.get("/me/blocks")
async def list_blocked(caller: Caller, blocks: Given[Blocks]) -> BlockedPlayers:
    blocked = await blocks.blocked_by(caller.id)
    return BlockedPlayers(list(blocked.values()))


@router.put("/me/blocks/{username}")
async def block(
    username: str, caller: Caller, gateway: Gateway, challenges: Given[OpenChallenges]
) -> None:
    await gateway.limits.consume_everywhere(BLOCKS, caller.id)
    other = await gateway.identity.people.named(username)
    await challenges.block(caller.id, other.id)


@router.delete("/me/blocks/{username}")
async def unblock(username: str, caller: Caller, blocks: Given[Blocks]) -> None:
    """A guest has no username, so give the block's `id` in its place."""
    await blocks.remove(caller.id, username)
