"""One game between two players, each of whom gets just the frames that a socket would."""

from collections.abc import Mapping

from halfboard.arena.offline_game import OfflineGame
from halfboard.bots.running.player import BotFailed, Player, TryCount, answer_to_draw
from halfboard.game.commands import Act
from halfboard.game.events import Seat
from halfboard.game.state import Game
from halfboard.protocol.frames import Frame
from halfboard.refusal import Refusal
from halfboard.rules.rulesets import RulesName
from halfboard.rules.types import Color, Mode, opponent


class ArenaGame:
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
        self.last_asked: Color = "w"
        self._players = players
        self._frames: dict[Color, Frame] = {}
        self._offline = OfflineGame(seats, start_fen, rules, mode)
        self._send(self._offline.joined())

    @property
    def game(self) -> Game:
        return self._offline.game

    async def play(self) -> Game:
        while not self.game.is_over:
            try:
                await self._take_turn()
            except BotFailed as failure:
                self.failure = str(failure)
                self._send(self._offline.execute(Act(self.last_asked, "resign")))
        return self.game

    async def _take_turn(self) -> None:
        mover, count = self.game.to_move, TryCount()
        while self.game.to_move == mover and not self.game.is_over:
            count.add()
            self.last_asked = mover
            choice = await self._players[mover].choose(self._frames[mover])
            try:
                self._send(self._offline.carry_out(choice))
            except Refusal as refusal:
                count.last_refusal = refusal.message
            if self.game.draw_offer == mover:
                await self._answer_draw(opponent(mover))

    async def _answer_draw(self, color: Color) -> None:
        self.last_asked = color
        answer = await answer_to_draw(self._players[color], self._frames[color])
        self._send(self._offline.execute(Act(color, answer)))

    def _send(self, frames: dict[Color, Frame]) -> None:
        self._frames |= frames
        for color, frame in frames.items():
            self._players[color].observe(frame)
