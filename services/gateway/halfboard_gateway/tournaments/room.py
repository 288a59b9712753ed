"""A tournament's room, and its socket."""

import asyncio
import time
from typing import Annotated, NamedTuple

from fastapi import APIRouter, Query, WebSocket
from msgspec.structs import replace

from halfboard.bus import contracts
from halfboard.bus.subscriptions import Unsubscribe
from halfboard.protocol.tournaments import TournamentFrame
from halfboard.stores.feature import Backend
from halfboard.stores.tournaments import TOURNAMENTS, NoSuchTournament
from halfboard_gateway.core.context import Gateway, Given
from halfboard_gateway.core.rooms import Room, Rooms, Visitor
from halfboard_gateway.core.sockets.connection import Connection
from halfboard_gateway.core.sockets.handshake import serve_socket

PAUSE_SECONDS = 1
"""Between two readings, since an arena changes many times a second."""
MAX_GAMES = 10**6

LastGames = Annotated[int | None, Query(alias="lastGames", ge=0, le=MAX_GAMES)]

router = APIRouter()


class _Viewer(NamedTuple):
    player: str | None
    last_games: int


class TournamentRoom(Room[_Viewer, Visitor]):
    def __init__(self, backend: Backend, tournament_id: str) -> None:
        super().__init__(backend)
        self._id = tournament_id
        self._shown: dict[_Viewer, TournamentFrame] = {}
        self._sequence = 0
        self._read_at = 0.0

    async def subscribe(self) -> Unsubscribe:
        return await TOURNAMENTS.subscribe(self._backend.bus, self._id, lambda _: self.on_changed())

    def concerns(self, _: str) -> bool:
        """The room knows the players only by name."""
        return True

    async def recheck(self) -> None:
        last = await TOURNAMENTS.last(self._backend.bus, self._id)
        if last and last.sequence != self._sequence:
            self.is_stale = True
        if self.is_stale:
            self._backend.tasks.spawn(self._catch_up_soon())

    async def pause(self) -> None:
        await asyncio.sleep(self._read_at + PAUSE_SECONDS - time.monotonic())

    async def visit(self, viewer: _Viewer, connection: Connection) -> None:
        visitor = connection.visitor()
        async with self._reading:
            frames = await self._frames_for([viewer])
            self._shown = frames | self._shown if viewer in self.visitors else self._shown | frames
            self.enter(viewer, visitor, frames[viewer])
        try:
            await connection.listen_only()
        finally:
            self.leave(viewer, visitor)

    async def read(self) -> None:
        if not (last := await TOURNAMENTS.last(self._backend.bus, self._id)):
            raise NoSuchTournament
        if self.visitors:
            self._read_at = time.monotonic()
            before, now = self._shown, await self._frames_for(list(self.visitors))
            self._shown = now
            self.show(lambda it: None if now.get(it) == before.get(it) else now.get(it))
        self._sequence = last.sequence

    async def _frames_for(self, viewers: list[_Viewer]) -> dict[_Viewer, TournamentFrame]:
        bus, players = self._backend.bus, list({it.player for it in viewers if it.player})
        whose = contracts.PlayersInTournament(self._id, players)
        own = await contracts.GET_PARTICIPATIONS.call(bus, whose)
        query = contracts.TournamentQuery(self._id, max(it.last_games for it in viewers))
        details = await contracts.GET_TOURNAMENT.call(bus, query)
        if not own.is_settled:
            self.on_changed()
        return {
            it: TournamentFrame(
                replace(details, games=details.games[max(0, len(details.games) - it.last_games) :]),
                own.by_player.get(it.player or ""),
            )
            for it in viewers
        }


class TournamentRooms(Rooms[str, TournamentRoom]):
    def __init__(self, backend: Backend) -> None:
        super().__init__(backend, lambda it: TournamentRoom(backend, it))


@router.websocket("/tournaments/{tournament_id}/ws")
async def tournament_socket(
    socket: WebSocket,
    tournament_id: str,
    gateway: Gateway,
    rooms: Given[TournamentRooms],
    last_games: LastGames = None,
) -> None:
    async def talk(connection: Connection) -> None:
        viewer = _Viewer(connection.player, MAX_GAMES if last_games is None else last_games)
        async with rooms.open(tournament_id, is_read=False) as room:
            await room.visit(viewer, connection)

    await serve_socket(socket, gateway, talk)
