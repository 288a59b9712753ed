"""The coach: its review of a game, turns played again, drills and a player's progress."""

import asyncio

from fastapi import Request, Response

from halfboard.bus import contracts
from halfboard.coach.drills import frame_in
from halfboard.coach.retries import frame_after
from halfboard.coach.review import pending, with_luck
from halfboard.coach.tutor import ANSWER_SECONDS
from halfboard.http.bodies import json_response
from halfboard.protocol.drills import MatingAdvice, MatingDrill
from halfboard.protocol.fair_review import FairPly, FairReview, PendingFairReview, Retry
from halfboard.protocol.frames import Frame
from halfboard.protocol.progress import Progress
from halfboard.protocol.review import Pending
from halfboard.rules.types import Color
from halfboard_gateway.core.callers import Caller
from halfboard_gateway.core.context import Gateway, Given
from halfboard_gateway.core.limits import ADVICE, PRACTICE_TRIES, PROGRESS_READS, address_of
from halfboard_gateway.core.routing import Body, Routes, documented
from halfboard_gateway.review.archive_client import ArchiveClient

router = Routes(tags=["coach"])


@router.get("/games/{game_id}/fair", **documented(FairReview, accepted=PendingFairReview))
async def get_fair_review(
    game_id: str, gateway: Gateway, archive: Given[ArchiveClient], side: Color | None = None
) -> Response:
    review = await archive.ask_if_analysed(game_id, contracts.GET_FAIR)
    if review is None:
        progress = await archive.prioritise(game_id, is_fair=True)
        if side:
            await contracts.SIDE_WANTED.publish(gateway.bus, contracts.GameSeat(game_id, side))
        return json_response(pending(progress, archive.judged_so_far(game_id)), 202)
    if artifact := await archive.ask_if_analysed(game_id, contracts.GET_ANALYSIS):
        return json_response(with_luck(review, artifact))
    if not (await archive.prioritise(game_id)).available:
        return json_response(review)
    return json_response(pending(Pending(len(review.plies), len(review.plies)), review.plies), 202)


@router.post("/games/{game_id}/retry")
async def retry_a_turn(
    game_id: str,
    request: Request,
    gateway: Gateway,
    archive: Given[ArchiveClient],
    retry: Body[Retry],
) -> Frame:
    gateway.limits.consume(PRACTICE_TRIES, address_of(request))
    game = await archive.ask(game_id, contracts.GET_ARCHIVED, game_id)
    return await asyncio.to_thread(frame_after, game, retry)


@router.post("/games/{game_id}/retry/verdict")
async def judge_a_retry(
    game_id: str,
    request: Request,
    gateway: Gateway,
    archive: Given[ArchiveClient],
    retry: Body[Retry],
) -> FairPly:
    gateway.limits.consume(ADVICE, address_of(request))
    await archive.ask(game_id, contracts.GET_RECORD, game_id)
    retried = contracts.Retried(game_id, retry)
    return await contracts.JUDGE_RETRY.call(gateway.bus, retried, timeout_seconds=ANSWER_SECONDS)


@router.post("/drills/mate")
async def try_to_mate(request: Request, gateway: Gateway, drill: Body[MatingDrill]) -> Frame:
    gateway.limits.consume(PRACTICE_TRIES, address_of(request))
    return await asyncio.to_thread(frame_in, drill)


@router.post("/drills/mate/advice")
async def advise_on_mate(
    request: Request, gateway: Gateway, drill: Body[MatingDrill]
) -> MatingAdvice:
    gateway.limits.consume(ADVICE, address_of(request))
    return await contracts.ADVISE_ON_MATE.call(gateway.bus, drill, timeout_seconds=ANSWER_SECONDS)


@router.get("/me/progress")
async def get_progress(caller: Caller, gateway: Gateway) -> Progress:
    gateway.limits.consume(PROGRESS_READS, caller.id)
    return await contracts.GET_PROGRESS.call(gateway.bus, caller.id)
