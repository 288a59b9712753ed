"""Showing players to their seats."""

import secrets
from contextlib import suppress

import chess

from halfboard.bus import contracts, orders
from halfboard.bus.connection import Bus
from halfboard.game.commands import Act, Create, Join
from halfboard.game.events import Seat
from halfboard.game.ids import new_id
from halfboard.game.state import Game
from halfboard.protocol.games import NewGame, Place, bot_seat
from halfboard.refusal import Refusal, Unavailable
from halfboard.rules.terms import COLORS, Mode, opponent
from halfboard.runtime.strain import Strain
from halfboard_gateway.identity.terms import Player
from halfboard_gateway.sockets.rooms import Rooms

RATING_SECONDS = 1


class Usher:
    def __init__(self, bus: Bus, rooms: Rooms, strain: Strain) -> None:
        self._strain = strain
        self._bus = bus
        self._rooms = rooms

    async def create(self, player: Player, wish: NewGame) -> Place:
        self._strain.require_slack()
        color = secrets.choice(COLORS) if wish.color == "random" else wish.color
        seats = {color: await self._seat(player, wish.mode, automated=wish.automated)}
        if wish.opponent != "human":
            seats[opponent(color)] = bot_seat(wish.opponent, wish.mode)
        start_fen = wish.start_fen or chess.STARTING_FEN
        create = Create(
            wish.mode, start_fen, wish.control, seats, wish.rated, wish.public, wish.rules
        )
        game_id = new_id()
        await orders.place(self._bus, game_id, create, "create")
        return Place(game_id, color)

    async def join(self, player: Player, game_id: str, *, automated: bool = False) -> Place:
        async with self._rooms.visit(game_id) as room:
            seat = await self._seat(player, room.game.mode, automated=automated)
            await room.reach(await orders.place(self._bus, game_id, Join(seat)))
            if color := room.game.color_of(player.id):
                return Place(game_id, color)
        raise Refusal("game_over", "This invitation has expired.")

    async def withdraw(self, player: Player, game: Game) -> None:
        """End the player's game: by an abort while that is allowed, else by resigning."""
        if color := game.color_of(player.id):
            for leave in (Act(color, "abort"), Act(color, "resign")):
                try:
                    await orders.place(self._bus, game.id, leave)
                except Unavailable:
                    raise
                except Refusal:
                    continue
                return

    async def _seat(self, player: Player, mode: Mode, *, automated: bool) -> Seat:
        rating = None
        if player.username:
            # The rating is only shown, so a game does not wait for an archive that is down.
            with suppress(Unavailable):
                whose = contracts.RatingQuery(player.id, mode)
                rating = await contracts.GET_RATING.call(self._bus, whose, patience=RATING_SECONDS)
        return Seat(player.id, player.name, None, player.username, rating, automated)
