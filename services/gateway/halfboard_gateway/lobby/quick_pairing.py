"""Quick pairing: join an open challenge with the same options, or else create one."""

from contextlib import suppress

import chess
import msgspec

from halfboard.bus.connection import Bus, Conflict
from halfboard.eventstore.bucket import Bucket
from halfboard.game.events import TimeControl
from halfboard.game.state import Game
from halfboard.protocol.games import GameOptions, NewGame, SeatAssignment
from halfboard.protocol.lobby import PublicGame
from halfboard.refusal import NoSuchGame, Refusal, Unavailable
from halfboard.runtime.time import now_ms
from halfboard_gateway.core.games.rooms import GameRooms
from halfboard_gateway.core.identity.types import Player
from halfboard_gateway.lobby.public_games import ARRIVAL_SECONDS, PublicGames
from halfboard_gateway.lobby.seating import Seating, withdraw

MAX_ROUNDS = 50


class _Seek(msgspec.Struct):
    game: str
    at: int
    format: int = 1


SEEKS = Bucket("SEEKS", "seek", _Seek, max_age=3600)
"""The latest game that was made for each set of options."""


class QuickPairing:
    def __init__(
        self, bus: Bus, public_games: PublicGames, rooms: GameRooms, seating: Seating
    ) -> None:
        self._bus = bus
        self._public_games = public_games
        self._rooms = rooms
        self._seating = seating

    async def pair(self, player: Player, options: GameOptions) -> SeatAssignment:
        if options.rated and not player.username:
            raise Refusal("account_needed", "A rated game is between two players with accounts.")
        for game in (await self._public_games.read()).challenges:
            if _is_like(game, options) and (assignment := await self._take(player, game.id)):
                return assignment
        for _ in range(MAX_ROUNDS):
            with suppress(Conflict):
                return await self._take_or_seek(player, options)
        raise Unavailable

    async def _take_or_seek(self, player: Player, options: GameOptions) -> SeatAssignment:
        """Use a compare-and-set, so that two players who ask at once are not both left waiting."""
        control = options.control or TimeControl(0, 0)
        pace = "move" if control.is_per_move else control.increment
        key = f"{options.mode}-{options.rules}-{options.rated}-{control.initial}-{pace}"
        latest, revision = await SEEKS.get(self._bus, key)
        is_arriving = latest and now_ms() - latest.at < ARRIVAL_SECONDS * 1000
        if latest and is_arriving and (assignment := await self._take(player, latest.game)):
            return assignment

        assignment = await self._seating.create(
            player, NewGame(options.mode, options.clock, options.rated, options.rules, public=True)
        )
        try:
            await SEEKS.put(self._bus, key, _Seek(assignment.id, now_ms()), after=revision)
        except Conflict:
            await withdraw(self._bus, player.id, await self._rooms.game(assignment.id))
            raise
        return assignment

    async def _take(self, player: Player, game_id: str) -> SeatAssignment | None:
        """Join the game if it is suitable and open. It may be the player's own challenge."""
        try:
            game = await self._rooms.game(game_id)
            has_host = game.color_of(player.id) or not self._public_games.is_deserted(game_id)
            if has_host and _is_plain(game):
                return await self._seating.join(player, game_id)
        except NoSuchGame:
            pass
        except Refusal as refusal:
            if refusal.code not in ("blocked", "game_full", "game_over"):
                raise
        return None


def _is_like(game: PublicGame, options: GameOptions) -> bool:
    control = game.clock and TimeControl(
        round(game.clock.initial * 1000),
        round(game.clock.increment * 1000),
        is_per_move=game.clock.per_move is not None,
    )
    return (game.mode, game.rules, game.rated, control) == (
        options.mode,
        options.rules,
        options.rated,
        options.control,
    )


def _is_plain(game: Game) -> bool:
    """Quick pairing skips a custom start, spectators who see all, and a program as the host."""
    return (
        game.status == "waiting"
        and game.start_fen == chess.STARTING_FEN
        and game.watch == "calls"
        and not any(seat.automated for seat in game.seats.values())
    )
