"""Recovery codes, and setting a password that has been forgotten."""

from fastapi import APIRouter, Request, Response

from halfboard.http.bodies import json_response, read_json
from halfboard.protocol.frames import Wire
from halfboard.refusal import Refusal
from halfboard_gateway.context import Gateway, SessionBearer
from halfboard_gateway.http.openapi import documented
from halfboard_gateway.http.routes.accounts import Confirmation, limit_password_attempts
from halfboard_gateway.identity.recovery import Recovered
from halfboard_gateway.limits import SIGN_INS, address_of

router = APIRouter(tags=["accounts"])


class RecoveryCode(Wire, frozen=True):
    recovery_code: str


class ResetByCode(Wire, frozen=True):
    username: str
    code: str
    password: str


class ResetByLink(Wire, frozen=True):
    secret: str
    password: str


@router.post("/me/recovery-code", **documented(RecoveryCode, body=Confirmation, status=201))
async def replace_code(request: Request, bearer: SessionBearer, gateway: Gateway) -> Response:
    confirmation = await read_json(request, Confirmation)
    await limit_password_attempts(gateway, request, bearer.player.name)
    await gateway.identity.accounts.confirm(bearer.player, confirmation.password)
    code = await gateway.identity.recovery.replace_code(bearer.player.id)
    return json_response(RecoveryCode(code), 201)


@router.post("/recovery/code", **documented(Recovered, body=ResetByCode, status=201))
async def reset_by_code(request: Request, gateway: Gateway) -> Response:
    reset = await read_json(request, ResetByCode)
    await limit_password_attempts(gateway, request, reset.username)
    recovery = gateway.identity.recovery
    return json_response(await recovery.use_code(reset.username, reset.code, reset.password), 201)


@router.post("/recovery/link", **documented(Recovered, body=ResetByLink, status=201))
async def reset_by_link(request: Request, gateway: Gateway) -> Response:
    reset = await read_json(request, ResetByLink)
    await gateway.limits.consume_everywhere(SIGN_INS, address_of(request))
    recovery = gateway.identity.recovery
    # The moderator has seen the link, and may have begun a game with its player since.
    player = await recovery.owner_of_link(reset.secret)
    moderator = player and await gateway.acts.log.last_to_reset(player)
    if player and moderator and await gateway.conflicts.are_rivals(moderator, player):
        message = "That link is from a moderator who is playing this account. Ask for another."
        raise Refusal("link_expired", message)
    return json_response(await recovery.use_link(reset.secret, reset.password), 201)
