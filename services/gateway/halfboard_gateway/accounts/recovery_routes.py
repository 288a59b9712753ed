"""Recovery codes, and setting a password that has been forgotten."""

from fastapi import APIRouter, Request, Response

from halfboard.http.bodies import json_response, read_json
from halfboard.protocol.frames import Wire
from halfboard_gateway.accounts.account_routes import Confirmation, limit_password_attempts
from halfboard_gateway.core.callers import (
    SessionBearer,
)
from halfboard_gateway.core.context import Gateway
from halfboard_gateway.core.identity.recovery import Recovered
from halfboard_gateway.core.openapi import documented

router = APIRouter(tags=["accounts"])


class RecoveryCode(Wire, frozen=True):
    recovery_code: str


class ResetByCode(Wire, frozen=True):
    username: str
    code: str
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
