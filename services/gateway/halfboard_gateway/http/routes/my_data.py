"""Taking one's data away, and having it deleted."""

from collections.abc import AsyncIterator
from typing import Any

import msgspec
from fastapi import APIRouter, Request, Response
from fastapi.responses import StreamingResponse

from halfboard.bus import contracts
from halfboard.http.bodies import no_content, read_json
from halfboard.protocol.frames import Wire
from halfboard.refusal import Refusal, Unavailable
from halfboard_gateway.context import Context, Gateway, InPerson
from halfboard_gateway.http.openapi import described
from halfboard_gateway.http.routes.accounts import ration_guess
from halfboard_gateway.http.routes.games import unfinished_games
from halfboard_gateway.limits import EXPORTS

EXPORT_FORMAT = 1

router = APIRouter(tags=["accounts"])


class Confirmation(Wire, frozen=True):
    password: str = ""


@router.get("/me/export", **described(dict[str, Any]))
async def export_my_data(bearer: InPerson, gateway: Gateway) -> Response:
    player, keyring = bearer.player, gateway.registry.keyring
    await gateway.limits.spend_everywhere(EXPORTS, player.id)
    head = {
        "format": EXPORT_FORMAT,
        "player": player,
        "tokens": list((await keyring.keys(player.id, "api")).values()),
        "boards": list((await keyring.keys(player.id, "board")).values()),
        "ratings": await contracts.GET_STANDINGS.call(gateway.bus, player.id),
    }

    async def document() -> AsyncIterator[bytes]:
        yield msgspec.json.encode(head).removesuffix(b"}") + b',"games":['
        separator = b"\n"
        async for game in _games_of(gateway, player.id):
            yield separator + msgspec.json.encode(game)
            separator = b",\n"
        yield b"]}\n"

    headers = {"Content-Disposition": 'attachment; filename="halfboard-export.json"'}
    return StreamingResponse(document(), media_type="application/json", headers=headers)


@router.delete("/me", **described(None, body=Confirmation, status=204))
async def delete_my_data(request: Request, bearer: InPerson, gateway: Gateway) -> Response:
    player, confirmation = bearer.player, await read_json(request, Confirmation)
    if player.username:
        await ration_guess(gateway, request, player.username)
        await gateway.registry.accounts.authenticate(player.username, confirmation.password)
    for game in await unfinished_games(gateway, player.id):
        await gateway.usher.withdraw(player, game)
    # Queued first: once the tokens are gone, nobody could ask again.
    await gateway.erasures.put(player.id)
    await gateway.registry.players.delete(player.id)
    return no_content()


async def _games_of(gateway: Context, player: str) -> AsyncIterator[dict[str, object]]:
    after = ""
    while ids := await contracts.LIST_HELD.call(gateway.bus, contracts.PlayersGame(player, after)):
        for after in ids:
            try:
                filed = await contracts.GET_FILED.call(gateway.bus, after)
                notes = await contracts.GET_NOTES.call(
                    gateway.bus, contracts.PlayersGame(player, after)
                )
            except Unavailable:
                raise
            except Refusal:  # deleted meanwhile
                continue
            yield {**msgspec.structs.asdict(filed), "notes": notes.pgn}
