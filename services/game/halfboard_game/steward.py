"""What a game needs done when nobody is asking: deadlines, roll calls and hand-overs."""

from dataclasses import dataclass

import msgspec

from halfboard.bus.connection import Bus
from halfboard.bus.live import LiveGames
from halfboard.bus.log import GameLog
from halfboard.bus.queue import NO_BRIEF, WorkQueue
from halfboard.game.commands import RollCall
from halfboard.game.decide.deadlines import next_deadline
from halfboard.game.state import Game
from halfboard.records.concluded import Concluded
from halfboard.rules.terms import COLORS, Color
from halfboard_game.table import Table

NEVER = 2**63
MAX_BRIEF_BYTES = 512 * 1024
LINGER_MS = 30_000
"""An ended game stays in memory for a while, since a rematch often follows."""


@dataclass(frozen=True)
class House:
    """What all stewards share."""

    bus: Bus
    log: GameLog
    live: LiveGames
    ended: WorkQueue
    bot_seats: WorkQueue
    away_after: int
    abandon_after: int


class Steward:
    """Every duty is derived from the game and safe to repeat, so a restart just does them again."""

    def __init__(self, table: Table, house: House, now: int) -> None:
        self.table = table
        self.due_at = now
        """When `tend` next has something to do."""
        self._house = house
        self._last_seen = dict.fromkeys(COLORS, now)
        self._bot_is_called = False
        self._retired_at: int | None = None

    def saw(self, color: Color, now: int) -> None:
        self._last_seen[color] = now
        if self.table.game and color in self.table.game.away:
            self.due_at = now

    def excuse_absences(self, now: int) -> None:
        """Give everyone not yet marked away a fresh chance to be seen."""
        away = self.table.game.away if self.table.game else {}
        self._last_seen = {color: 0 if color in away else now for color in COLORS}

    def reschedule(self) -> None:
        game = self.table.game
        if self._retired_at is not None:
            self.due_at = self._retired_at + LINGER_MS
        elif game is None or game.is_over or self._owes_bot_call(game):
            self.due_at = 0
        else:
            due_at = next_deadline(game) or NEVER
            for color in self._expected(game):
                if color not in game.away:
                    due_at = min(due_at, self._missed_at(game, color))
            self.due_at = due_at

    async def tend(self, now: int) -> bool:
        """Do what is due. Return whether the game should stay in memory."""
        if self._retired_at is not None:
            return now < self._retired_at + LINGER_MS
        if self.table.game is None:
            await self.table.load()
            self.excuse_absences(now)
        if (game := self.table.game) and not game.is_over:
            await self._call_roll(game, now)

        game = self.table.game
        if game is None or game.is_over:
            if game:
                await self._hand_over(game)
            await self._house.live.remove(self.table.id)
            self._retired_at = now
            return game is not None
        if self._owes_bot_call(game):
            await self._house.bot_seats.put(game.id)
            self._bot_is_called = True
        return True

    async def _hand_over(self, game: Game) -> None:
        brief = msgspec.json.encode(Concluded.of(game))
        # The archive reads the log itself for a game that does not fit into a message.
        await self._house.ended.put(game.id, brief if len(brief) < MAX_BRIEF_BYTES else NO_BRIEF)

    async def _call_roll(self, game: Game, now: int) -> None:
        absent = frozenset(c for c in self._expected(game) if self._missed_at(game, c) <= now)
        deadline = next_deadline(game)
        if absent != game.away.keys() or (deadline is not None and deadline <= now):
            allowance = self._house.abandon_after - self._house.away_after
            await self.table.execute(RollCall(absent, allowance), None, now)

    def _missed_at(self, game: Game, color: Color) -> int:
        return max(self._last_seen[color], game.started_at or 0) + self._house.away_after

    def _expected(self, game: Game) -> tuple[Color, ...]:
        return COLORS if game.status == "active" else ()

    def _owes_bot_call(self, game: Game) -> bool:
        return not self._bot_is_called and any(seat.bot for seat in game.seats.values())
