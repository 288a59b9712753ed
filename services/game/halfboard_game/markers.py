"""Keeping one game's markers in the index of unfinished games true."""

from halfboard.bus.live import LiveGames
from halfboard.game.events import Entry
from halfboard.game.state import Game


class Markers:
    __slots__ = ("_live", "may_say_idle")

    def __init__(self, live: LiveGames) -> None:
        self.may_say_idle = False
        self._live = live

    async def mark_idle(self, game: Game, until: int) -> None:
        self.may_say_idle = True
        await self._set_idle_until(game, until)

    async def before_append(self, game: Game | None, entry: Entry) -> None:
        if self.may_say_idle and game and not game.is_over:
            # The entry may bring the deadline forward.
            await self._set_idle_until(game, 0)
            self.may_say_idle = False
        await self._live.add_for(entry)

    async def _set_idle_until(self, game: Game, moment: int) -> None:
        first_seat = next(iter(game.seats.values()))
        await self._live.set_idle_until(game.id, first_seat.player, moment)
