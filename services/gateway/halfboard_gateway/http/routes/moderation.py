"""Reporting a player, and the moderators' routes."""

from fastapi import APIRouter, Request, Response

from halfboard.http.bodies import json_response, no_content, read_json
from halfboard.protocol.moderation import (
    ActOutcome,
    NewAct,
    NewReport,
    Person,
    RecordedActs,
    Reports,
)
from halfboard.refusal import Refusal
from halfboard_gateway.context import Caller, Gateway, Moderator
from halfboard_gateway.http.openapi import documented
from halfboard_gateway.limits import MODERATOR_ACTS, REPORTS_AN_ADDRESS, address_of

router = APIRouter(tags=["moderation"])


@router.post("/reports", **documented(None, body=NewReport, status=204))
async def report_player(request: Request, caller: Caller, gateway: Gateway) -> Response:
    report = await read_json(request, NewReport)
    # Guests cost nothing to make, so a limit for each player is not enough.
    await gateway.limits.consume_everywhere(REPORTS_AN_ADDRESS, address_of(request))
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
    own_games = await gateway.live.ids(moderator.id)
    return json_response(await gateway.reports.waiting(moderator.id, own_games))


@router.get("/moderation/players/{username}", **documented(Person))
async def get_person(username: str, _: Moderator, gateway: Gateway) -> Response:
    return json_response(await gateway.identity.people.find(username))


@router.post("/moderation/acts", **documented(ActOutcome, body=NewAct))
async def act(request: Request, moderator: Moderator, gateway: Gateway) -> Response:
    new = await read_json(request, NewAct)
    await gateway.limits.consume_everywhere(MODERATOR_ACTS, moderator.id)
    await gateway.conflicts.require_none(moderator.id, new)
    return json_response(await gateway.acts.perform(moderator.id, new))


@router.get("/moderation/acts", **documented(RecordedActs))
async def list_acts(_: Moderator, gateway: Gateway, cursor: str = "") -> Response:
    return json_response(await gateway.acts.log.page(cursor))
