"""The house's part in a solo game: the bot's turns, and the clock's flag."""

import asyncio
import random
import time
from contextlib import suppress

from halfboard.bots.running.house import House
from halfboard.bots.running.player import BotFailed, Player
from halfboard.bots.sight import seconds_for_move
from halfboard.game.commands import Act, Command, Commit, UpdatePresence
from halfboard.game.decide.deadlines import next_deadline
from halfboard.refusal import Refusal
from halfboard.rules.types import opponent
from halfboard.runtime.time import now_ms
from halfboard_board.games.table import Table
from halfboard_board.notices import Notices

RETRY_SECONDS = 2

_LOOK_AT_THE_CLOCK = UpdatePresence(frozenset(), 0)


class Opponent:
    def __init__(self, table: Table, house: House, pause: float, notices: Notices) -> None:
        self._table = table
        self._house = house
        self._pause = pause
        self._notices = notices
        self._color = opponent(table.person)

    async def play(self) -> None:
        """Return when the game is over. A full disk or a missing engine only holds it up."""
        table = self._table
        while not table.game.is_over:
            # After a takeback or a failure, a new bot starts from a new frame.
            seat, takebacks = table.game.seats[self._color], table.takebacks
            player = self._house.player(seat.bot or "")
            table.watch(player.observe, self._color)
            try:
                while not table.game.is_over and table.takebacks == takebacks:
                    await self._next_step(player)
            except (BotFailed, Refusal) as trouble:
                self._notices.post(self, f"{seat.name} cannot move: {trouble}")
                await asyncio.sleep(RETRY_SECONDS)
            finally:
                table.forget(player.observe)
        self._notices.withdraw(self)

    async def _next_step(self, player: Player) -> None:
        table = self._table
        if table.game.draw_offer == table.person:
            table.execute(Act(self._color, "decline_draw"))
        elif table.game.to_move == self._color:
            await self._take_turn(player)
        else:
            deadline = next_deadline(table.game)
            with suppress(TimeoutError):
                async with asyncio.timeout(deadline and (deadline - now_ms()) / 1000):
                    await table.next_change()
            table.execute(_LOOK_AT_THE_CLOCK)
        self._notices.withdraw(self)

    async def _take_turn(self, player: Player) -> None:
        table = self._table
        turn = table.game.ply, table.takebacks, False
        # Long and uneven beside a try, so that timing does not tell how many failed.
        pause = min(self._pause, seconds_for_move(table.frame(self._color)))
        due = time.monotonic() + pause * random.uniform(0.5, 1.5)

        def lasts() -> bool:
            return (table.game.ply, table.takebacks, table.game.is_over) == turn

        while lasts():
            move = await player.choose(table.frame(self._color))
            await asyncio.sleep(max(0, due - time.monotonic()))
            if lasts():
                table.execute(self._command(move.uci() if move else None))

    def _command(self, uci: str | None) -> Command:
        return Act(self._color, "resign") if uci is None else Commit.of(self._color, uci)
