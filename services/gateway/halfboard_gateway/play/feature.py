"""Playing a game, and ending those of a player who is removed."""

from functools import partial

import prometheus_client

from halfboard.bus import contracts
from halfboard.runtime.time import now_ms
from halfboard.stores import live
from halfboard.stores.feature import Backend
from halfboard.stores.people import Standing
from halfboard.views.game import view, viewer_of
from halfboard_gateway.core.context import Core, GatewayFeature, Parts
from halfboard_gateway.core.games.rooms import GameRooms
from halfboard_gateway.lobby.blocks import Blocks
from halfboard_gateway.lobby.challenges import OpenChallenges
from halfboard_gateway.lobby.seating import Seating, withdraw
from halfboard_gateway.play import routes, socket
from halfboard_gateway.play.attendance import Attendance
from halfboard_gateway.play.rematches import Rematches

SEATS_A_MESSAGE = 5000

_open_sockets = prometheus_client.Gauge("halfboard_sockets", "Sockets that have joined a game")


async def _start(core: Core, parts: Parts) -> None:
    attendance = Attendance(core.bus, core.games)
    await attendance.start(core.tasks)
    parts.add(Rematches(core.bus, parts.get(Blocks), parts.get(Seating), attendance))
    rooms = core.games.open_rooms.values()
    _open_sockets.set_function(lambda: sum(1 for room in rooms for _ in room.everyone()))
    core.tasks.every(core.settings.away_after / 3, partial(_report_all_present, core))


async def _report_all_present(core: Core) -> None:
    seats = [(room.id, it) for room in core.games.open_rooms.values() for it in room.connected]
    for start in range(0, len(seats), SEATS_A_MESSAGE):
        present = contracts.Presence(seats[start : start + SEATS_A_MESSAGE])
        await contracts.PRESENCE.publish(core.bus, present)


async def _export(backend: Backend, player: str) -> dict[str, object]:
    games, now = await GameRooms(backend).unfinished(player), now_ms()
    seen = [{"id": it.id, "frame": view(it, viewer_of(it, player), now)} for it in games]
    return {"unfinishedGames": seen}


async def _settle(backend: Backend, player: str, standing: Standing) -> None:
    if standing.is_removed:
        games = GameRooms(backend)
        for game in await games.unfinished(player):
            await withdraw(backend.bus, player, game)
        await OpenChallenges(backend.bus, games, Blocks(backend.database)).decline_all(player)


async def _keeps(backend: Backend, guest: str) -> bool:
    return bool(await live.games_of(backend.bus, guest))


FEATURE = GatewayFeature(
    "play",
    export=_export,
    settle=_settle,
    keeps=_keeps,
    routers=[routes.router, socket.router],
    start=_start,
)
