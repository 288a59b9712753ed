"""Running any bot, including a user's, in a process of its own."""

from contextlib import suppress

from halfboard.bots.running import bot_calls
from halfboard.bots.running.bot_calls import Answer, Ask
from halfboard.bots.running.player import BotFailed
from halfboard.bots.running.process import BotProcess
from halfboard.bots.running.relayed import RelayedPlayer
from halfboard.protocol.frames import Frame
from halfboard.runtime.errors import OperatorError


async def require_bot(process: BotProcess, name: str) -> None:
    """Raise `OperatorError` unless the process can import the bot."""
    try:
        await process.load(name)
    except BotFailed as failure:
        cause = str(failure)
        raise OperatorError(
            cause if name in cause else f"{name} cannot be loaded: {cause}."
        ) from None


class DedicatedPlayer(RelayedPlayer):
    """Plays one game. The process can be used for another once that game is over."""

    def __init__(self, process: BotProcess, name: str, seed: bot_calls.Seed) -> None:
        super().__init__()
        self._process = process
        self._name = name
        self._seed = seed
        self._is_created = False

    async def _ask(self, ask: Ask[Answer], frame: Frame) -> Answer:
        if not self._is_created:
            await self._process.load(self._name)
            await self._process.call(bot_calls.create_dedicated, self._name, self._seed)
            self._is_created = True
        unseen, self._unseen = self._unseen, []
        return await self._process.call(bot_calls.ask_dedicated, ask, unseen, frame)

    async def finish(self) -> None:
        """Show the bot how its game ended. Nothing that it does now can change the result."""
        if self._is_created:
            with suppress(BotFailed):
                await self._process.call(bot_calls.observe_dedicated, self._unseen)
