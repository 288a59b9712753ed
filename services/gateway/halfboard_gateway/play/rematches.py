"""What a rematch depends on outside its game: blocks, and whether the players are still there."""

from contextlib import suppress

from halfboard.bus import commands
from halfboard.bus.connection import Bus
from halfboard.game.commands import Act
from halfboard.game.decide.offers import allows_rematch, require_rematch_allowed
from halfboard.game.state import Game
from halfboard.protocol.games import ClockChoice, NewGame
from halfboard.refusal import Refusal, Unavailable
from halfboard.rules.types import Color, opponent
from halfboard_gateway.core.identity.types import Player
from halfboard_gateway.lobby.blocks import Blocks
from halfboard_gateway.lobby.seating import Seating
from halfboard_gateway.play.attendance import Attendance


class Rematches:
    def __init__(self, bus: Bus, blocks: Blocks, seating: Seating, attendance: Attendance) -> None:
        self._bus = bus
        self._blocks = blocks
        self._seating = seating
        self._attendance = attendance

    async def require_allowed(self, game: Game, by: Color) -> None:
        """Raises `Refusal`. An offer that a blocker has made can still be accepted."""
        require_rematch_allowed(game)
        if game.rematch or game.rematch_offer:
            return
        if await self._is_blocked(game, by):
            raise Refusal("blocked", "That player does not accept your challenges.")
        if await self._is_in_vain(game, by):
            raise Refusal("opponent_left", "Your opponent has left, so there is no rematch.")

    async def drop_if_in_vain(self, game: Game) -> None:
        """Decline the open offer on behalf of an opponent who has gone."""
        if (by := game.rematch_offer) and await self._is_in_vain(game, by):
            with suppress(Refusal):
                await commands.send(self._bus, game.id, Act(opponent(by), "decline_rematch"))

    async def on_left(self, game: Game, color: Color, player: Player | None) -> None:
        """Take back the offer of someone who has gone. `player` is None if they are signed out.

        By correspondence nobody waits on the page, so the offer becomes a challenge, which the
        opponent hears of and which expires.
        """
        with suppress(Refusal):
            await commands.send(self._bus, game.id, Act(color, "decline_rematch"))
            is_wanted = game.is_correspondence and allows_rematch(game)
            if player and is_wanted and not await self._is_blocked(game, color):
                other = game.seats[opponent(color)].player
                await self._seating.create(player, _same_terms(game, color), other)

    async def _is_in_vain(self, game: Game, by: Color) -> bool:
        """By correspondence an offer is never in vain, since it can become a challenge."""
        if game.is_correspondence or game.seats[opponent(by)].bot:
            return False
        return not await self._attendance.is_connected(game.id, opponent(by))

    async def _is_blocked(self, game: Game, color: Color) -> bool:
        own, other = game.seats[color], game.seats[opponent(color)]
        with suppress(Unavailable):  # games go on while the database is away
            return not other.bot and await self._blocks.has_blocked(other.player, own.player)
        return False


def _same_terms(game: Game, color: Color) -> NewGame:
    clock = ClockChoice(per_move=game.clock.control.initial / 1000) if game.clock else None
    return NewGame(
        game.mode,
        clock,
        game.rated,
        game.rules,
        color=opponent(color),
        start_fen=game.start_fen,
        public=game.public,
        automated=game.seats[color].automated,
        watch=game.watch,
    )
