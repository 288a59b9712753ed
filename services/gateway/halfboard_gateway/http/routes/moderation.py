"""Reporting a player, and the moderators' routes."""

from fastapi import APIRouter, Request, Response

from halfboard.http.bodies import json_response, no_content, read_json
from halfboard.protocol.moderation import NewReport, Reports
from halfboard.refusal import Refusal
from halfboard_gateway.context import Caller, Gateway, Moderator
from halfboard_gateway.http.openapi import documented

router = APIRouter(tags=["moderation"])


@router.post("/reports", **documented(None, body=NewReport, status=204))
async def report_player(request: Request, caller: Caller, gateway: Gateway) -> Response:
    report = await read_json(request, NewReport)
    seats = {} if report.game is None else (await gateway.rooms.game(report.game)).seats
    seat = seats.get(report.color) if report.color else None
    player = seat.player if seat and not seat.bot else report.username
    if not player:
        message = "Name a player by `username`, or by a `game` and the `color` of a person in it."
        raise Refusal("bad_request", message)
    await gateway.reports.file(caller.id, player, report, game=report.game)
    return no_content()


@router.get("/moderation/reports", **documented(Reports))
async def list_reports(moderator: Moderator, gateway: Gateway) -> Response:
    # A report can quote a spectator who sees the whole board.
    own_games = await gateway.live.ids(moderator.id)
    return json_response(await gateway.reports.waiting(except_games=own_games))
