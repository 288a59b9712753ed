"""Accounts, sessions, API tokens and profiles."""

from fastapi import APIRouter, Request, Response

from halfboard.bus import contracts
from halfboard.http.bodies import answer, no_content, read_json
from halfboard.protocol.frames import Wire
from halfboard.protocol.lobby import Standing
from halfboard.protocol.names import read_name
from halfboard.rules.terms import Mode
from halfboard_gateway.context import Context, Gateway, InPerson, Known
from halfboard_gateway.http.openapi import described
from halfboard_gateway.identity.keyring import Key
from halfboard_gateway.identity.terms import Credentials, Player
from halfboard_gateway.limits import GUESSES, SECRETS, address_of

router = APIRouter(tags=["accounts"])


class Login(Wire, frozen=True):
    username: str
    password: str


class NewPassword(Wire, frozen=True):
    current: str
    new: str


class NewKey(Wire, frozen=True):
    name: str = ""


class IssuedKey(Key, frozen=True):
    token: str


class Keys(Wire, frozen=True):
    tokens: list[Key]


class Profile(Wire, frozen=True):
    username: str
    ratings: dict[Mode, Standing]


@router.post("/accounts", **described(Player, body=Login, status=201))
async def register(request: Request, bearer: InPerson, gateway: Gateway) -> Response:
    login = await read_json(request, Login)
    await gateway.limits.spend_everywhere(SECRETS, address_of(request))
    accounts = gateway.registry.accounts
    return answer(await accounts.register(bearer.player, login.username, login.password), 201)


@router.post("/sessions", **described(Credentials, body=Login, status=201))
async def sign_in(request: Request, gateway: Gateway) -> Response:
    login = await read_json(request, Login)
    await ration_guess(gateway, request, login.username)
    return answer(await gateway.registry.accounts.sign_in(login.username, login.password), 201)


@router.delete("/sessions/current", **described(None, status=204))
async def sign_out(bearer: Known, gateway: Gateway) -> Response:
    await gateway.registry.keyring.revoke(bearer.player.id, lambda each, _: each == bearer.digest)
    return no_content()


@router.put("/me/password", **described(None, body=NewPassword, status=204))
async def change_password(request: Request, bearer: InPerson, gateway: Gateway) -> Response:
    passwords = await read_json(request, NewPassword)
    await ration_guess(gateway, request, bearer.player.name)
    await gateway.registry.accounts.change_password(bearer, passwords.current, passwords.new)
    return no_content()


@router.get("/me/tokens", **described(Keys))
async def list_tokens(bearer: InPerson, gateway: Gateway) -> Response:
    return answer(
        Keys(list((await gateway.registry.keyring.keys(bearer.player.id, "api")).values()))
    )


@router.post("/me/tokens", **described(IssuedKey, body=NewKey, status=201))
async def issue_token(request: Request, bearer: InPerson, gateway: Gateway) -> Response:
    name = read_name((await read_json(request, NewKey)).name, default="Token")
    token, key = await gateway.registry.keyring.issue_api_token(bearer.player.id, name)
    return answer(IssuedKey(key.id, key.name, key.created_at, token), 201)


@router.delete("/me/tokens/{token_id}", **described(None, status=204))
async def revoke_token(token_id: str, bearer: InPerson, gateway: Gateway) -> Response:
    keyring = gateway.registry.keyring
    digest = await keyring.digest_for(bearer.player.id, "api", token_id)
    await keyring.revoke(bearer.player.id, lambda each, _: each == digest)
    return no_content()


@router.get("/players/{username}", **described(Profile))
async def get_profile(username: str, gateway: Gateway) -> Response:
    player = await gateway.registry.accounts.named(username)
    return answer(Profile(player.name, await contracts.GET_STANDINGS.call(gateway.bus, player.id)))


async def ration_guess(gateway: Context, request: Request, username: str) -> None:
    """By address against trying many accounts, and by account against many addresses."""
    await gateway.limits.spend_everywhere(SECRETS, address_of(request))
    await gateway.limits.spend_everywhere(GUESSES, username.strip().lower()[:40])
