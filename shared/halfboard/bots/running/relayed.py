"""What players have in common whose bot runs elsewhere, and is sent its frames when it is asked."""

from abc import ABC, abstractmethod

from halfboard.bots.bot import Choice
from halfboard.bots.running import bot_calls
from halfboard.bots.running.bot_calls import Answer, Ask
from halfboard.protocol.frames import Frame


class RelayedPlayer(ABC):
    def __init__(self) -> None:
        self._unseen: list[Frame] = []

    def observe(self, frame: Frame) -> None:
        self._unseen.append(frame)

    async def choose(self, frame: Frame) -> Choice:
        return await self._ask(bot_calls.choose, frame)

    async def accepts_draw(self, frame: Frame) -> bool:
        return await self._ask(bot_calls.accepts_draw, frame)

    @abstractmethod
    async def _ask(self, ask: Ask[Answer], frame: Frame) -> Answer: ...
