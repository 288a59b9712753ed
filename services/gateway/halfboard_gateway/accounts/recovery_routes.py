"""Recovery codes, and setting a password that has been forgotten."""

from fastapi import Request

from halfboard.protocol.frames import Wire
from halfboard_gateway.accounts.account_routes import Confirmation, limit_password_attempts
from halfboard_gateway.core.callers import SessionBearer
from halfboard_gateway.core.context import Gateway
from halfboard_gateway.core.identity.recovery import Recovered
from halfboard_gateway.core.routing import Body, Routes

router = Routes(tags=["accounts"])


class RecoveryCode(Wire, frozen=True):
    recovery_code: str


class ResetByCode(Wire, frozen=True):
    username: str
    code: str
    password: str


@router.post("/me/recovery-code", status_code=201)
async def replace_code(
    request: Request, bearer: SessionBearer, gateway: Gateway, confirmation: Body[Confirmation]
) -> RecoveryCode:
    await limit_password_attempts(gateway, request, bearer.player.name)
    await gateway.identity.accounts.confirm(bearer.player, confirmation.password)
    code = await gateway.identity.recovery.replace_code(bearer.player.id)
    return RecoveryCode(code)


@router.post("/recovery/code", status_code=201)
async def reset_by_code(request: Request, gateway: Gateway, reset: Body[ResetByCode]) -> Recovered:
    await limit_password_attempts(gateway, request, reset.username)
    recovery = gateway.identity.recovery
    return await recovery.use_code(reset.username, reset.code, reset.password)
