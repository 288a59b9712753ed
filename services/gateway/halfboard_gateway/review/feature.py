"""Finished games. The archive stores them, and settles what happens to their players."""

from collections.abc import AsyncIterator

import msgspec

from halfboard.bus import contracts
from halfboard.bus.connection import Bus
from halfboard.bus.contracts import PlayersGame
from halfboard.refusal import Refusal, Unavailable
from halfboard.stores.feature import Backend
from halfboard_gateway.core.context import Core, GatewayFeature, Parts
from halfboard_gateway.review import (
    analysis_routes,
    coach_routes,
    import_routes,
    record_routes,
    standing_routes,
)
from halfboard_gateway.review.archive_client import ArchiveClient


async def _start(core: Core, parts: Parts) -> None:
    parts.add(await ArchiveClient.open(core.bus, core.games))


async def _export(backend: Backend, player: str) -> dict[str, object]:
    ratings = await contracts.GET_RATINGS.call(backend.bus, player)
    return {"ratings": ratings, "games": _games_of(backend.bus, player)}


async def _games_of(bus: Bus, player: str) -> AsyncIterator[dict[str, object]]:
    after = ""
    while ids := await contracts.LIST_OWNED_IDS.call(bus, PlayersGame(player, after)):
        for after in ids:
            try:
                archived = await contracts.GET_ARCHIVED.call(bus, after)
                notes = await contracts.GET_NOTES.call(bus, PlayersGame(player, after))
            except Unavailable:
                raise
            except Refusal:  # deleted meanwhile
                continue
            yield {**msgspec.structs.asdict(archived), "notes": notes.pgn}


async def _keeps(backend: Backend, guest: str) -> bool:
    return bool(await contracts.LIST_OWNED_IDS.call(backend.bus, PlayersGame(guest, "")))


FEATURE = GatewayFeature(
    "review",
    export=_export,
    keeps=_keeps,
    routers=[
        it.router
        for it in (record_routes, import_routes, analysis_routes, coach_routes, standing_routes)
    ],
    start=_start,
)
