"""What goes with each of a game's entries: its markers, a rematch's game, notices and metrics."""

import asyncio

import structlog
from msgspec.structs import replace

from halfboard.bus import commands, notices
from halfboard.bus.connection import Bus
from halfboard.bus.ratings import with_rating
from halfboard.eventstore.log import Stored
from halfboard.eventstore.writer import Writer
from halfboard.game.commands import Command
from halfboard.game.decide.seating import rematch_of
from halfboard.game.events import Created, Entry, RematchAgreed, Seated
from halfboard.game.state import Game
from halfboard.stores import live
from halfboard.stores.games import GAME
from halfboard.views.notices import notices_of
from halfboard_game.reporting import report

log = structlog.get_logger()


class GameWriter(Writer[Game, Command, Entry]):
    def __init__(self, bus: Bus, game_id: str) -> None:
        super().__init__(bus, GAME, game_id)
        self.may_be_marked_idle = False

    async def mark_idle(self, game: Game, until: int) -> None:
        """Record that nothing is due before then. 0 takes that back."""
        self.may_be_marked_idle = True
        await live.set_idle_until(self._bus, self.id, next(iter(game.seats.values())).player, until)

    async def before_append(self, entry: Entry) -> None:
        game, first = self.state, entry.events[0]
        if self.may_be_marked_idle and game and not game.is_over:
            await self.mark_idle(game, 0)  # since the entry may bring the deadline forward
            self.may_be_marked_idle = False
        if isinstance(first, Created | Seated):
            for player in live.marked_by(entry):
                await live.add(self._bus, self.id, player)
        elif game and isinstance(first, RematchAgreed):
            await _create_rematch(self._bus, game, first.game)

    async def after_append(self, entry: Entry) -> None:
        report(entry)
        if self.state:
            for addressed in notices_of(entry, self.state, self._may_be_listening):
                await notices.publish(self._bus, addressed)

    def apply(self, stored: Stored[Entry], state: Game | None = None) -> None:
        super().apply(stored, state)
        if self._bus.neighbours and (tell_room := self._bus.neighbours.games.get(self.id)):
            try:
                tell_room((stored, self.state))
            except Exception:  # the entry is stored, so its writer must go on
                log.exception("entry not handled", game=self.id)

    def _may_be_listening(self, player: str) -> bool:
        return notices.may_be_listening(self._bus, player)


async def _create_rematch(bus: Bus, game: Game, rematch_id: str) -> None:
    create, rated_game = rematch_of(game), game.id if game.rated and game.result else None
    seats = await asyncio.gather(
        *(with_rating(bus, it, game.mode, after_game=rated_game) for it in create.seats.values())
    )
    create = replace(create, seats=dict(zip(create.seats, seats, strict=True)))
    await commands.send(bus, rematch_id, create, "create")
