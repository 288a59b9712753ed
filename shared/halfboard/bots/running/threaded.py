"""A bot on a thread of its author's own program, where a debugger can reach it."""

import asyncio

from halfboard.bots.bot import Bot
from halfboard.bots.running.bot_calls import Answer, Ask, observe_and_ask
from halfboard.bots.running.player import BotFailed
from halfboard.bots.running.relayed import RelayedPlayer
from halfboard.protocol.frames import Frame


class ThreadedPlayer(RelayedPlayer):
    def __init__(self, bot: Bot) -> None:
        super().__init__()
        self._bot = bot

    async def _ask(self, ask: Ask[Answer], frame: Frame) -> Answer:
        unseen, self._unseen = self._unseen, []
        try:
            return await asyncio.to_thread(observe_and_ask, ask, self._bot, unseen, frame)
        except Exception as error:
            raise BotFailed(f"{type(error).__name__}: {error}") from error

    async def finish(self) -> None:
        """Show the bot how its game ended."""
        while self._unseen:
            await asyncio.to_thread(self._bot.observe, self._unseen.pop(0))
