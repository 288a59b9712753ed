"""Exporting and deleting a player's data."""

from collections.abc import AsyncIterator
from typing import Any

import msgspec
from fastapi import APIRouter, Request, Response
from fastapi.responses import StreamingResponse

from halfboard.bus import contracts
from halfboard.bus.deletions import record_deletion
from halfboard.http.bodies import no_content, read_json
from halfboard.records.record import to_datetime
from halfboard.refusal import Refusal, Unavailable
from halfboard.runtime.time import now_ms
from halfboard.views.game import view, viewer_of
from halfboard_gateway.context import Context, DataOwner, Gateway
from halfboard_gateway.http.openapi import documented
from halfboard_gateway.http.routes.accounts import Confirmation, limit_password_attempts
from halfboard_gateway.http.routes.games import end_games_of
from halfboard_gateway.limits import EXPORTS
from halfboard_gateway.lobby.playing import unfinished_games
from halfboard_gateway.moderation.conflicts import tournaments_of

EXPORT_FORMAT = 1

router = APIRouter(tags=["accounts"])


@router.get("/me/export", **documented(dict[str, Any]))
async def export_my_data(bearer: DataOwner, gateway: Gateway) -> Response:
    player, token_store = bearer.player, gateway.identity.token_store
    await gateway.limits.consume_everywhere(EXPORTS, player.id)
    head = {
        "format": EXPORT_FORMAT,
        "player": player,
        "tokens": list((await token_store.list_tokens(player.id, "api")).values()),
        "boards": list((await token_store.list_tokens(player.id, "board")).values()),
        "ratings": await contracts.GET_RATINGS.call(gateway.bus, player.id),
        "reports": await gateway.reports.filed_by(player.id),
        "moderation": await gateway.acts.log.about(player.id),
        "blocked": list((await gateway.blocks.blocked_by(player.id)).values()),
        "challenges": await gateway.challenging.of(player.id),
        "push": [
            each.endpoint for each, _ in await gateway.push.subscriptions.of_player(player.id)
        ],
        "chat": [
            {"room": each.room._asdict(), "at": to_datetime(each.at), "text": each.text}
            for each in await gateway.chat.store.written_by(player.id)
        ],
        "muted": [each.name for each in await gateway.chat.store.mutes_by(player.id)],
        "tournaments": await tournaments_of(gateway.bus, player.id),
    }

    async def document() -> AsyncIterator[bytes]:
        yield msgspec.json.encode(head).removesuffix(b"}")
        lists = {
            "studies": gateway.studies.export(player.id),
            # Before the finished ones, so that a game that ends meanwhile is not missed.
            "unfinishedGames": _unfinished_games_of(gateway, player.id),
            "games": _games_of(gateway, player.id),
        }
        for name, items in lists.items():
            yield f',"{name}":['.encode()
            separator = b"\n"
            async for item in items:
                yield separator + msgspec.json.encode(item)
                separator = b",\n"
            yield b"]"
        yield b"}\n"

    headers = {"Content-Disposition": 'attachment; filename="halfboard-export.json"'}
    return StreamingResponse(document(), media_type="application/json", headers=headers)


@router.delete("/me", **documented(None, body=Confirmation, status=204))
async def delete_my_data(request: Request, bearer: DataOwner, gateway: Gateway) -> Response:
    player, confirmation = bearer.player, await read_json(request, Confirmation)
    if player.username:
        await limit_password_attempts(gateway, request, player.username)
        await gateway.identity.accounts.confirm(player, confirmation.password)
    await end_games_of(gateway, player.id)
    await gateway.studies.erase(player.id)
    # Queue the erasure first: once the tokens are gone, a failed request cannot be repeated.
    await record_deletion(gateway.bus, player.id)
    await gateway.erasures.put(player.id)
    await gateway.identity.players.delete(player.id)
    return no_content()


async def _unfinished_games_of(gateway: Context, player: str) -> AsyncIterator[dict[str, object]]:
    for game in await unfinished_games(gateway.live, gateway.rooms, player):
        yield {"id": game.id, "frame": view(game, viewer_of(game, player), now_ms())}


async def _games_of(gateway: Context, player: str) -> AsyncIterator[dict[str, object]]:
    after = ""
    while ids := await contracts.LIST_OWNED_IDS.call(
        gateway.bus, contracts.PlayersGame(player, after)
    ):
        for after in ids:
            try:
                archived = await contracts.GET_ARCHIVED.call(gateway.bus, after)
                notes = await contracts.GET_NOTES.call(
                    gateway.bus, contracts.PlayersGame(player, after)
                )
            except Unavailable:
                raise
            except Refusal:  # deleted meanwhile
                continue
            yield {**msgspec.structs.asdict(archived), "notes": notes.pgn}
