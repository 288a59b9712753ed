"""The coach's routes. Solo games and drills need no site, and other games are relayed to it."""

import asyncio

from fastapi import APIRouter, Request, Response

from halfboard.coach.drills import frame_in
from halfboard.coach.retries import frame_after
from halfboard.coach.review import with_luck
from halfboard.http.bodies import json_response, read_json
from halfboard.protocol.drills import MatingDrill
from halfboard.protocol.fair_review import Retry
from halfboard.refusal import NotBlind
from halfboard_board.screen.context import CurrentBridge, relay, stored_game

router = APIRouter()


@router.get("/games/{game_id}/fair")
async def get_fair_review(game_id: str, request: Request, bridge: CurrentBridge) -> Response:
    if (game := stored_game(game_id, bridge)) is None:
        return await relay(request, bridge)
    if game.record.mode == "vanilla":
        raise NotBlind
    if game.fair is None:
        return json_response(bridge.reviews.prioritise(game), 202)
    return json_response(with_luck(game.fair, game.artifact) if game.artifact else game.fair)


@router.post("/games/{game_id}/retry")
async def retry_a_turn(game_id: str, request: Request, bridge: CurrentBridge) -> Response:
    if (game := stored_game(game_id, bridge)) is None:
        return await relay(request, bridge)
    retry = await read_json(request, Retry)
    return json_response(await asyncio.to_thread(frame_after, game.archived, retry))


@router.post("/games/{game_id}/retry/verdict")
async def judge_a_retry(game_id: str, request: Request, bridge: CurrentBridge) -> Response:
    if (game := stored_game(game_id, bridge)) is None:
        return await relay(request, bridge)
    retry = await read_json(request, Retry)
    return json_response(await bridge.tutor.verdict_on(game.archived, retry))


@router.post("/drills/mate")
async def try_to_mate(request: Request) -> Response:
    return json_response(await asyncio.to_thread(frame_in, await read_json(request, MatingDrill)))


@router.post("/drills/mate/advice")
async def advise_on_mate(request: Request, bridge: CurrentBridge) -> Response:
    return json_response(await bridge.tutor.advice_for(await read_json(request, MatingDrill)))
