"""Creating games, and putting players into and out of their seats."""

import secrets
from contextlib import suppress

import chess

from halfboard.bus import commands
from halfboard.bus.connection import Bus
from halfboard.bus.ratings import with_rating
from halfboard.game.commands import Act, Create, Join
from halfboard.game.events import Seat
from halfboard.game.ids import new_id
from halfboard.game.state import Game
from halfboard.protocol.games import NewGame, SeatAssignment, bot_seat
from halfboard.refusal import Refusal, Unavailable
from halfboard.rules.types import COLORS, Mode, opponent
from halfboard.runtime.overload import OverloadDetector
from halfboard_gateway.core.games.rooms import GameRooms
from halfboard_gateway.core.identity.names import NameDirectory
from halfboard_gateway.core.identity.types import Player
from halfboard_gateway.lobby.blocks import Blocks
from halfboard_gateway.lobby.quotas import GameQuotas


class Seating:
    def __init__(
        self,
        bus: Bus,
        rooms: GameRooms,
        names: NameDirectory,
        blocks: Blocks,
        quotas: GameQuotas,
        overload: OverloadDetector,
    ) -> None:
        self._overload = overload
        self._bus = bus
        self._rooms = rooms
        self._names = names
        self._blocks = blocks
        self._quotas = quotas

    async def create(
        self, player: Player, options: NewGame, invited: str | None = None
    ) -> SeatAssignment:
        self._overload.require_capacity()
        color = secrets.choice(COLORS) if options.color == "random" else options.color
        seats = {color: await self._seat(player, options.mode, automated=options.automated)}
        if options.opponent != "human":
            seats[opponent(color)] = bot_seat(options.opponent, options.mode)
        start_fen = options.start_fen or chess.STARTING_FEN
        create = Create(
            options.mode,
            start_fen,
            options.control,
            seats,
            options.rated,
            options.public,
            options.rules,
            watch=options.watch,
            invited=invited,
        )
        game_id = new_id()
        async with self._quotas.room_for(player.id, options, invited):
            await commands.send(self._bus, game_id, create, "create")
        return SeatAssignment(game_id, color)

    async def join(
        self, player: Player, game_id: str, *, automated: bool = False
    ) -> SeatAssignment:
        async with self._rooms.open(game_id) as room:
            await self._require_no_block(player, room.game)
            seat = await self._seat(player, room.game.mode, automated=automated)
            await room.reach(await commands.send(self._bus, game_id, Join(seat)))
            if color := room.game.color_of(player.id):
                return SeatAssignment(game_id, color)
        raise Refusal("game_over", "This invitation has expired.")

    async def _require_no_block(self, player: Player, game: Game) -> None:
        """The lobby keeps two players apart, whichever of them blocked the other."""
        if game.status != "waiting" or not game.public or game.invited:
            return
        hosts = [seat.player for seat in game.seats.values()]
        with suppress(Unavailable):  # games go on while the database is away
            if await self._blocks.kept_apart(player.id, hosts):
                raise Refusal("blocked", "One of you has blocked the other.")

    async def _seat(self, player: Player, mode: Mode, *, automated: bool) -> Seat:
        self._names.remember(player)
        seat = Seat(player.id, automated=automated, has_account=bool(player.username))
        return await with_rating(self._bus, seat, mode)


async def withdraw(bus: Bus, player: str, game: Game) -> None:
    """End the player's game: by an abort while that is allowed, else by resigning."""
    if color := game.color_of(player):
        for leave in (Act(color, "abort"), Act(color, "resign")):
            try:
                await commands.send(bus, game.id, leave)
            except Unavailable:
                raise
            except Refusal:
                continue
            return
