"""Accounts, sessions and API tokens."""

from fastapi import APIRouter, Request, Response

from halfboard.http.bodies import json_response, no_content, read_json
from halfboard.protocol.frames import Wire
from halfboard.protocol.names import read_name
from halfboard_gateway.core.callers import (
    AnyBearer,
    DataOwner,
    SessionBearer,
)
from halfboard_gateway.core.context import Core, Gateway
from halfboard_gateway.core.identity.accounts import NewAccount
from halfboard_gateway.core.identity.tokens import TokenInfo
from halfboard_gateway.core.identity.types import Credentials
from halfboard_gateway.core.limits import PASSWORD_ATTEMPTS, SIGN_INS, address_of
from halfboard_gateway.core.openapi import documented

router = APIRouter(tags=["accounts"])


class Login(Wire, frozen=True):
    username: str
    password: str


class SignIn(Login, frozen=True):
    even_if_banned: bool = False
    """A banned player's session can only export and delete their data."""


class NewPassword(Wire, frozen=True):
    current: str
    new: str


class NewToken(Wire, frozen=True):
    name: str = ""


class IssuedToken(TokenInfo, frozen=True):
    token: str


class TokenList(Wire, frozen=True):
    tokens: list[TokenInfo]


class Confirmation(Wire, frozen=True):
    password: str = ""


class AccountStatus(Wire, frozen=True):
    username: str | None
    moderator: bool
    has_recovery_code: bool
    banned: bool


@router.post("/accounts", **documented(NewAccount, body=Login, status=201))
async def register(request: Request, bearer: SessionBearer, gateway: Gateway) -> Response:
    login = await read_json(request, Login)
    await gateway.limits.consume_everywhere(SIGN_INS, address_of(request))
    accounts = gateway.identity.accounts
    return json_response(
        await accounts.register(bearer.player, login.username, login.password), 201
    )


@router.post("/sessions", **documented(Credentials, body=SignIn, status=201))
async def sign_in(request: Request, gateway: Gateway) -> Response:
    login = await read_json(request, SignIn)
    await limit_password_attempts(gateway, request, login.username)
    credentials = await gateway.identity.accounts.sign_in(
        login.username, login.password, even_if_banned=login.even_if_banned
    )
    return json_response(credentials, 201)


@router.delete("/sessions/current", **documented(None, status=204))
async def sign_out(bearer: AnyBearer, gateway: Gateway) -> Response:
    await gateway.identity.token_store.revoke(
        bearer.player.id, lambda each, _: each == bearer.digest
    )
    return no_content()


@router.put("/me/password", **documented(None, body=NewPassword, status=204))
async def change_password(request: Request, bearer: SessionBearer, gateway: Gateway) -> Response:
    passwords = await read_json(request, NewPassword)
    await limit_password_attempts(gateway, request, bearer.player.name)
    await gateway.identity.accounts.change_password(bearer, passwords.current, passwords.new)
    return no_content()


@router.get("/me/tokens", **documented(TokenList))
async def list_tokens(bearer: SessionBearer, gateway: Gateway) -> Response:
    return json_response(
        TokenList(
            list((await gateway.identity.token_store.list_tokens(bearer.player.id, "api")).values())
        )
    )


@router.post("/me/tokens", **documented(IssuedToken, body=NewToken, status=201))
async def issue_token(request: Request, bearer: SessionBearer, gateway: Gateway) -> Response:
    name = read_name((await read_json(request, NewToken)).name, default="Token")
    token, info = await gateway.identity.token_store.issue_api_token(bearer.player.id, name)
    return json_response(IssuedToken(info.id, info.name, info.created_at, token), 201)


@router.delete("/me/tokens/{token_id}", **documented(None, status=204))
async def revoke_token(token_id: str, bearer: SessionBearer, gateway: Gateway) -> Response:
    token_store = gateway.identity.token_store
    digest = await token_store.digest_for(bearer.player.id, "api", token_id)
    await token_store.revoke(bearer.player.id, lambda each, _: each == digest)
    return no_content()


@router.get("/me/account", **documented(AccountStatus))
async def get_account_status(bearer: DataOwner, gateway: Gateway) -> Response:
    person = await gateway.identity.people.find(bearer.player.id)
    has_code = await gateway.identity.recovery.has_code(person.id)
    return json_response(AccountStatus(person.username, person.moderator, has_code, person.banned))


async def limit_password_attempts(gateway: Core, request: Request, username: str) -> None:
    """Limit by address, and also by account, since guesses may come from many addresses."""
    await gateway.limits.consume_everywhere(SIGN_INS, address_of(request))
    await gateway.limits.consume_everywhere(PASSWORD_ATTEMPTS, username.strip().lower()[:40])
