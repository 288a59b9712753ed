"""A game's background work: deadlines, presence, and queueing it for a bot or the archive."""

from dataclasses import dataclass

import msgspec

from halfboard.bus.connection import Bus
from halfboard.bus.live import LiveGames
from halfboard.bus.log import GameLog
from halfboard.bus.queue import EMPTY_PAYLOAD, WorkQueue
from halfboard.game.commands import UpdatePresence
from halfboard.game.decide.deadlines import bot_waits_for, next_deadline
from halfboard.game.state import Game
from halfboard.records.finished_game import FinishedGame
from halfboard.rules.types import COLORS, Color
from halfboard_game.writer import GameWriter

NEVER = 2**63
MAX_PAYLOAD_BYTES = 512 * 1024
LINGER_MS = 30_000
"""An ended game stays in memory for a while, since a rematch often follows."""


@dataclass(frozen=True)
class Dependencies:
    """The connections and settings that all of a worker's games share."""

    bus: Bus
    log: GameLog
    live: LiveGames
    ended: WorkQueue
    bot_seats: WorkQueue
    away_after: int
    abandon_after: int


class GameSupervisor:
    """All its work follows from the game's state and is safe to repeat after a restart."""

    def __init__(self, writer: GameWriter, dependencies: Dependencies, now: int) -> None:
        self.writer = writer
        self.due_at = now
        """When `run_due` next has something to do."""
        self._dependencies = dependencies
        self._last_seen = dict.fromkeys(COLORS, now)
        self._bot_is_queued = False
        self._archived_at: int | None = None

    def mark_present(self, color: Color, now: int) -> None:
        self._last_seen[color] = now
        if self.writer.game and color in self.writer.game.away:
            self.due_at = now

    def reset_presence(self, now: int) -> None:
        """Treat players who are not marked away as seen just now, so that they can reconnect."""
        away = self.writer.game.away if self.writer.game else {}
        self._last_seen = {color: 0 if color in away else now for color in COLORS}

    def reschedule(self) -> None:
        game = self.writer.game
        if self._archived_at is not None:
            self.due_at = self._archived_at + LINGER_MS
        elif game is None or game.is_over or self._needs_bot(game):
            self.due_at = 0
        else:
            due_at = next_deadline(game) or NEVER
            for color in self._expected(game):
                if color not in game.away:
                    due_at = min(due_at, self._absent_at(game, color))
            self.due_at = due_at

    async def run_due(self, now: int) -> bool:
        """Do what is due. Return whether the game should stay in memory."""
        if self._archived_at is not None:
            return now < self._archived_at + LINGER_MS
        if self.writer.game is None:
            await self.writer.load()
            self.reset_presence(now)
        if (game := self.writer.game) and not game.is_over:
            await self._update_presence(game, now)

        game = self.writer.game
        if game is None or game.is_over:
            if game:
                await self._queue_for_archive(game)
            await self._dependencies.live.remove(self.writer.id)
            self._archived_at = now
            return game is not None
        if self._needs_bot(game):
            await self._dependencies.bot_seats.put(game.id)
            self._bot_is_queued = True
            for color, seat in game.seats.items():
                if seat.bot and color not in game.away:
                    self._last_seen[color] = now
        return True

    async def _queue_for_archive(self, game: Game) -> None:
        payload = msgspec.json.encode(FinishedGame.of(game))
        # The archive reads the log itself for a game that does not fit into a message.
        await self._dependencies.ended.put(
            game.id, payload if len(payload) < MAX_PAYLOAD_BYTES else EMPTY_PAYLOAD
        )

    async def _update_presence(self, game: Game, now: int) -> None:
        absent = frozenset(c for c in self._expected(game) if self._absent_at(game, c) <= now)
        deadline = next_deadline(game)
        if absent != game.away.keys() or (deadline is not None and deadline <= now):
            allowance = self._dependencies.abandon_after - self._dependencies.away_after
            await self.writer.execute(UpdatePresence(absent, allowance), None, now)
            # The bot leaves a game whose player is away, so it may have to be queued again.
            self._bot_is_queued = False

    def _absent_at(self, game: Game, color: Color) -> int:
        return max(self._last_seen[color], game.started_at or 0) + self._dependencies.away_after

    def _expected(self, game: Game) -> tuple[Color, ...]:
        if game.status != "active":
            return ()
        return self._awaited_by_bot(game) or COLORS

    def _awaited_by_bot(self, game: Game) -> tuple[Color, ...]:
        return tuple(color for color in game.away if bot_waits_for(game, color))

    def _needs_bot(self, game: Game) -> bool:
        if self._bot_is_queued or self._awaited_by_bot(game):
            return False
        return any(seat.bot for seat in game.seats.values())
