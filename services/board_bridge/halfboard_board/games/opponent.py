"""The bot's side of a solo game: it plays the bot's turns and ends the game on a timeout."""

import asyncio
import random
import time
from contextlib import suppress

from halfboard.bots.from_frame import seconds_for_move
from halfboard.bots.running.player import BotFailed, Player, answer_to_draw, command_for
from halfboard.bots.running.pool import BotPool
from halfboard.game.commands import Act, UpdatePresence
from halfboard.game.decide.deadlines import next_deadline
from halfboard.refusal import Refusal
from halfboard.rules.types import opponent
from halfboard.runtime.time import now_ms
from halfboard_board.games.local_game import LocalGame
from halfboard_board.notices import Notices

RETRY_SECONDS = 2

_CHECK_CLOCK = UpdatePresence(frozenset(), 0)


class BotOpponent:
    def __init__(
        self, local_game: LocalGame, bot_pool: BotPool, pause: float, notices: Notices
    ) -> None:
        self._local_game = local_game
        self._bot_pool = bot_pool
        self._pause = pause
        self._notices = notices
        self._color = opponent(local_game.person)

    async def play(self) -> None:
        """Play until the game is over. After a full disk or a missing engine, wait and retry."""
        local_game = self._local_game
        while not local_game.game.is_over:
            # After a takeback or a failure, a new bot starts from a new frame.
            seat, takebacks = local_game.game.seats[self._color], local_game.game.takebacks
            player = self._bot_pool.player(seat.bot or "")
            local_game.watch(player.observe, self._color)
            try:
                await self._bot_pool.get_ready_for(seat.bot or "")
                while not local_game.game.is_over and local_game.game.takebacks == takebacks:
                    await self._next_step(player)
            except (BotFailed, Refusal) as trouble:
                self._notices.post(self, f"{seat.name} cannot move: {trouble}")
                await asyncio.sleep(RETRY_SECONDS)
            finally:
                local_game.unwatch(player.observe)
        self._notices.withdraw(self)

    async def _next_step(self, player: Player) -> None:
        local_game = self._local_game
        if local_game.game.draw_offer == local_game.person:
            answer = await answer_to_draw(player, local_game.frame(self._color))
            if local_game.game.draw_offer == local_game.person:
                local_game.execute(Act(self._color, answer))
        elif local_game.game.to_move == self._color:
            await self._take_turn(player)
        else:
            deadline = next_deadline(local_game.game)
            with suppress(TimeoutError):
                async with asyncio.timeout(deadline and (deadline - now_ms()) / 1000):
                    await local_game.next_change()
            local_game.execute(_CHECK_CLOCK)
        self._notices.withdraw(self)

    async def _take_turn(self, player: Player) -> None:
        local_game = self._local_game
        turn = local_game.game.ply, local_game.game.takebacks, False
        # The pause is random and much longer than a try, so that the player cannot tell from the
        # delay how many tries failed.
        pause = min(self._pause, seconds_for_move(local_game.frame(self._color)))
        due = time.monotonic() + pause * random.uniform(0.5, 1.5)

        def is_same_turn() -> bool:
            return (local_game.game.ply, local_game.game.takebacks, local_game.game.is_over) == turn

        while is_same_turn():
            choice = await player.choose(local_game.frame(self._color))
            await asyncio.sleep(max(0, due - time.monotonic()))
            if is_same_turn():
                local_game.execute(command_for(self._color, choice))
