"""The interface through which async code runs a bot."""

from typing import Protocol

from halfboard.bots.bot import Choice, Question
from halfboard.game.commands import Act, Action, Command, Commit
from halfboard.protocol.frames import Frame
from halfboard.rules.types import Color

MAX_TRIES_A_TURN = 1000


class BotFailed(Exception):
    """The bot raised an exception, hung or died, and has lost its game. The message is one line."""


class Player(Protocol):
    """`Bot`'s methods, none of which blocks."""

    def observe(self, frame: Frame) -> None: ...

    async def choose(self, frame: Frame) -> Choice:
        """Raises `BotFailed`, as does `accepts_draw`."""

    async def accepts_draw(self, frame: Frame) -> bool: ...


def command_for(by: Color, choice: Choice) -> Command:
    if choice is None:
        return Act(by, "resign")
    return Act(by, choice.value) if isinstance(choice, Question) else Commit.of(by, choice.uci())


async def answer_to_draw(player: Player, frame: Frame) -> Action:
    return "accept_draw" if await player.accepts_draw(frame) else "decline_draw"


class TryCount:
    """One turn's tries, counted so that a bot cannot hang by trying for ever."""

    def __init__(self) -> None:
        self.last_refusal = ""
        self._count = 0

    def add(self) -> None:
        self._count += 1
        if self._count > MAX_TRIES_A_TURN:
            cause = f" ({self.last_refusal})" if self.last_refusal else ""
            raise BotFailed(f"it found no move in {MAX_TRIES_A_TURN} tries{cause}")
