"""Showing players to their seats."""

import secrets
from contextlib import suppress
from typing import Annotated, Literal

import chess
from msgspec import Meta

from halfboard.bots.roster import ROSTER
from halfboard.bus import contracts, orders
from halfboard.bus.connection import Bus
from halfboard.game.commands import Act, Create, Join
from halfboard.game.events import Seat, TimeControl
from halfboard.game.ids import new_id
from halfboard.game.state import Game
from halfboard.protocol.frames import Wire
from halfboard.refusal import Refusal, Unavailable
from halfboard.rules.terms import COLORS, Color, Mode, opponent
from halfboard_gateway.identity.terms import Player
from halfboard_gateway.sockets.rooms import Rooms

RATING_SECONDS = 1


class ClockChoice(Wire, frozen=True):
    initial: Annotated[float, Meta(ge=1, le=3 * 60 * 60)]
    increment: Annotated[float, Meta(ge=0, le=180)] = 0


class Terms(Wire, frozen=True):
    mode: Mode
    clock: ClockChoice | None = None
    rated: bool = False

    @property
    def control(self) -> TimeControl | None:
        if self.clock is None:
            return None
        return TimeControl(round(self.clock.initial * 1000), round(self.clock.increment * 1000))


class NewGame(Terms, frozen=True):
    color: Literal["w", "b", "random"] = "random"
    opponent: str = "human"
    start_fen: str | None = None
    public: bool = False
    automated: bool = False


class Place(Wire, frozen=True):
    id: str
    you: Color | None


class Usher:
    def __init__(self, bus: Bus, rooms: Rooms) -> None:
        self._bus = bus
        self._rooms = rooms

    async def create(self, player: Player, wish: NewGame) -> Place:
        color = secrets.choice(COLORS) if wish.color == "random" else wish.color
        seats = {color: await self._seat(player, wish.mode, automated=wish.automated)}
        if wish.opponent != "human":
            seats[opponent(color)] = _bot_seat(wish.opponent, wish.mode)
        start_fen = wish.start_fen or chess.STARTING_FEN
        create = Create(wish.mode, start_fen, wish.control, seats, wish.rated, wish.public)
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


def _bot_seat(bot_id: str, mode: Mode) -> Seat:
    suitable = {bot.id: bot for bot in ROSTER.values() if mode in bot.modes}
    if bot_id not in suitable:
        names = ", ".join(["human", *suitable])
        raise Refusal("bad_request", f"The opponent in a {mode} game is one of: {names}.")
    return suitable[bot_id].seat
