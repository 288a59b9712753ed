"""The games of one partition: running their commands, and their timers.

A game is in memory only while it is in use. For any other, only its next deadline is kept.
"""

from collections.abc import Sequence

from halfboard.bus.contracts import CommandRequest
from halfboard.game.commands import Create
from halfboard.game.decide.deadlines import next_deadline
from halfboard.refusal import Unavailable
from halfboard.rules.types import Color
from halfboard.runtime.tasks import Tasks
from halfboard.runtime.time import now_ms
from halfboard_game.deadline_queue import DeadlineQueue
from halfboard_game.dependencies import Dependencies
from halfboard_game.outages import Outage
from halfboard_game.supervisor import GameSupervisor

RETRY_MS = 1000
BROKEN_RETRY_MS = 60_000
REJOIN_MS = 15_000
"""So long after an outage, a player who joins is taken to have been reconnecting all the while."""


class Partition:
    def __init__(self, dependencies: Dependencies, tasks: Tasks) -> None:
        self._dependencies = dependencies
        self._tasks = tasks
        self._outages: Sequence[Outage] = ()
        self._supervisors: dict[str, GameSupervisor] = {}
        self._running: set[str] = set()
        self._deadlines = DeadlineQueue()

    @property
    def size(self) -> int:
        return len(self._supervisors)

    def has(self, game_id: str) -> bool:
        return game_id in self._supervisors

    def count_live(self) -> int:
        games = (supervisor.writer.state for supervisor in self._supervisors.values())
        return sum(1 for game in games if game and not game.is_over)

    def take_over(self, outages: Sequence[Outage]) -> None:
        """Resume each game before it is used again, since another worker may have had it."""
        self._outages = outages
        for supervisor in self._supervisors.values():
            supervisor.needs_resuming = True
            self._reschedule(supervisor)

    def track(self, game_id: str, due_at: int) -> None:
        """Learn of an unfinished game, which is then loaded by `due_at` at the latest."""
        if game_id not in self._supervisors:
            self._deadlines.schedule(game_id, due_at)

    async def load(self, game_id: str) -> None:
        """Load a tracked game now, and do what is due in it."""
        if game_id in self._deadlines and game_id not in self._supervisors:
            self._running.add(game_id)
            await self._run_due(self._supervisor(game_id))

    async def execute(self, request: CommandRequest) -> tuple[int, bool]:
        supervisor = self._supervisor(request.game)
        writer = supervisor.writer
        supervisor.commanded_at = now_ms()
        try:
            # A new game has nothing to resume. If it is not new, its append will conflict.
            is_first = isinstance(request.command, Create)
            if supervisor.needs_resuming and not is_first:
                await supervisor.resume(self._outages, now_ms())
            is_new = await writer.execute(request.command, request.id, now_ms(), request.expires_at)
            supervisor.needs_resuming &= not (is_first and is_new)
        finally:
            self._reschedule(supervisor)
        return writer.version, is_new

    def mark_present(self, game_id: str, color: Color, now: int, *, has_just_joined: bool) -> None:
        if game_id in self._supervisors or game_id in self._deadlines:
            supervisor = self._supervisor(game_id)
            supervisor.mark_present(color, now)
            if has_just_joined and self._outages and now < self._outages[-1].until + REJOIN_MS:
                supervisor.extend_outage(color, Outage(self._outages[-1].until, now))
            self._deadlines.schedule(game_id, supervisor.due_at)

    def run_due(self) -> None:
        now = now_ms()
        for game_id in self._deadlines.take_due(now):
            if game_id in self._running:
                continue
            supervisor = self._supervisor(game_id)
            if supervisor.due_at > now:
                self._deadlines.schedule(game_id, supervisor.due_at)
            else:
                self._running.add(game_id)
                self._tasks.spawn(self._run_due(supervisor))

    def _supervisor(self, game_id: str) -> GameSupervisor:
        if game_id not in self._supervisors:
            self._supervisors[game_id] = GameSupervisor(game_id, self._dependencies)
        return self._supervisors[game_id]

    def _reschedule(self, supervisor: GameSupervisor) -> None:
        supervisor.reschedule()
        self._deadlines.schedule(supervisor.writer.id, supervisor.due_at)

    async def _run_due(self, supervisor: GameSupervisor) -> None:
        game_id = supervisor.writer.id
        try:
            if supervisor.needs_resuming:
                async with self._dependencies.load_slots:
                    await supervisor.resume(self._outages, now_ms())
            if await supervisor.run_due(now_ms()) or supervisor.writer.is_busy:
                self._reschedule(supervisor)
            else:
                self._unload(supervisor)
        except Exception as error:
            wait = RETRY_MS if isinstance(error, Unavailable) else BROKEN_RETRY_MS
            supervisor.due_at = now_ms() + wait
            self._deadlines.schedule(game_id, supervisor.due_at)
            raise
        finally:
            self._running.discard(game_id)

    def _unload(self, supervisor: GameSupervisor) -> None:
        game_id, game = supervisor.writer.id, supervisor.writer.state
        del self._supervisors[game_id]
        self._deadlines.cancel(game_id)
        if game and (deadline := next_deadline(game)):
            self._deadlines.schedule(game_id, deadline)
