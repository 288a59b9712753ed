"""A game with no server, which returns just the frames that the players' sockets would get."""

from halfboard.bots.bot import Choice
from halfboard.bots.running.player import command_for
from halfboard.game.commands import Command, Create
from halfboard.game.events import Seat
from halfboard.protocol.frames import Frame
from halfboard.records.reenactment import next_step
from halfboard.rules.rulesets import RulesName
from halfboard.rules.types import COLORS, Color, Mode
from halfboard.views.game import is_visible_to, view

NOW = 0
"""There is no clock, so that a result does not depend on the machine."""


class OfflineGame:
    """Raises `Refusal` wherever a server would."""

    def __init__(
        self, seats: dict[Color, Seat], start_fen: str, rules: RulesName, mode: Mode
    ) -> None:
        self.game = next_step(None, Create(mode, start_fen, None, seats, rules=rules)).game

    def joined(self) -> dict[Color, Frame]:
        return {color: view(self.game, color, NOW) for color in COLORS}

    def carry_out(self, choice: Choice) -> dict[Color, Frame]:
        """Act for the side to move, and return a frame for each side that is told of it."""
        return self.execute(command_for(self.game.to_move, choice))

    def execute(self, command: Command) -> dict[Color, Frame]:
        before = self.game
        step = next_step(before, command)
        self.game = step.game
        told = (color for color in COLORS if is_visible_to(color, step.entry))
        return {color: view(self.game, color, NOW, after=before) for color in told}
