"""A bot on a thread of its author's own program, where a debugger can reach it."""

import asyncio

from halfboard.bots.bot import Bot, Choice
from halfboard.bots.running.bot_calls import observe_and_choose
from halfboard.bots.running.player import BotFailed
from halfboard.protocol.frames import Frame


class ThreadedPlayer:
    def __init__(self, bot: Bot) -> None:
        self._bot = bot
        self._unseen: list[Frame] = []

    def observe(self, frame: Frame) -> None:
        self._unseen.append(frame)

    async def choose(self, frame: Frame) -> Choice:
        unseen, self._unseen = self._unseen, []
        try:
            return await asyncio.to_thread(observe_and_choose, self._bot, unseen, frame)
        except Exception as error:
            raise BotFailed(f"{type(error).__name__}: {error}") from error

    async def finish(self) -> None:
        """Show the bot how its game ended."""
        while self._unseen:
            await asyncio.to_thread(self._bot.observe, self._unseen.pop(0))
