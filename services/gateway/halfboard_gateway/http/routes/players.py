"""Becoming a player, and choosing an opponent."""

from fastapi import APIRouter, Request, Response

from halfboard.bots.roster import ROSTER, HouseBot
from halfboard.http.bodies import answer, read_json
from halfboard.protocol.frames import Wire
from halfboard.protocol.names import read_name
from halfboard_gateway.context import Caller, Gateway
from halfboard_gateway.http.openapi import described
from halfboard_gateway.identity.terms import Credentials, Player
from halfboard_gateway.limits import GUESTS, address_of

router = APIRouter(tags=["players"])


class NewGuest(Wire, frozen=True):
    name: str | None = None


class NewName(Wire, frozen=True):
    name: str


class Bots(Wire, frozen=True):
    bots: list[HouseBot]


@router.post("/guests", **described(Credentials, body=NewGuest, status=201))
async def add_guest(request: Request, gateway: Gateway) -> Response:
    name = read_name((await read_json(request, NewGuest)).name)
    await gateway.limits.spend_everywhere(GUESTS, address_of(request))
    return answer(await gateway.registry.players.add_guest(name), 201)


@router.get("/me", **described(Player))
async def get_player(caller: Caller) -> Response:
    return answer(caller)


@router.patch("/me", **described(Player, body=NewName))
async def rename_player(request: Request, caller: Caller, gateway: Gateway) -> Response:
    name = read_name((await read_json(request, NewName)).name)
    return answer(await gateway.registry.players.rename(caller, name))


@router.get("/bots", **described(Bots))
async def list_bots() -> Response:
    return answer(Bots(list(ROSTER.values())))
