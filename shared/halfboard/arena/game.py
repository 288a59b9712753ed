"""One game between two players, each of whom gets just the frames that a socket would."""

from collections.abc import Mapping

import chess

from halfboard.bots.running.player import BotFailed, Player, TryCount
from halfboard.game.commands import Act, Command, Commit, Create
from halfboard.game.decide import decide
from halfboard.game.events import Entry, Seat
from halfboard.game.evolve import apply
from halfboard.game.state import Game
from halfboard.protocol.frames import Frame
from halfboard.refusal import Refusal
from halfboard.rules.rulesets import RulesName
from halfboard.rules.types import Color, Mode
from halfboard.views.game import is_visible_to, view

NOW = 0
"""There is no clock, so that a result does not depend on the machine."""


class ArenaGame:
    game: Game

    def __init__(
        self,
        players: Mapping[Color, Player],
        seats: dict[Color, Seat],
        start_fen: str,
        rules: RulesName = "table",
        mode: Mode = "blind",
    ) -> None:
        self.failure: str | None = None
        """What went wrong with the loser's bot, if that is how it lost."""
        self._players = players
        self._frames: dict[Color, Frame] = {}
        self._execute(None, Create(mode, start_fen, None, seats, rules=rules))

    async def play(self) -> Game:
        while not self.game.is_over:
            try:
                await self._take_turn()
            except BotFailed as failure:
                self.failure = str(failure)
                self._execute(self.game, Act(self.game.to_move, "resign"))
        return self.game

    async def _take_turn(self) -> None:
        mover, count = self.game.to_move, TryCount()
        while self.game.to_move == mover and not self.game.is_over:
            count.add()
            move = await self._players[mover].choose(self._frames[mover])
            try:
                self._execute(self.game, _command(mover, move))
            except Refusal as refusal:
                count.last_refusal = refusal.message

    def _execute(self, before: Game | None, command: Command) -> None:
        version = before.version + 1 if before else 1
        entry = Entry("arena", version, None, NOW, tuple(decide(before, command, NOW)))
        self.game = apply(before, entry)
        for color, player in self._players.items():
            if is_visible_to(color, entry):
                self._frames[color] = view(self.game, color, NOW, after=before)
                player.observe(self._frames[color])


def _command(by: Color, move: chess.Move | None) -> Command:
    return Act(by, "resign") if move is None else Commit.of(by, move.uci())
