"""The games of one partition: running their commands, and their timers."""

import asyncio
from collections.abc import Awaitable, Iterable

import structlog
from msgspec import UNSET, UnsetType
from msgspec.structs import replace

from halfboard.bus import commands
from halfboard.bus.contracts import CommandRequest
from halfboard.bus.ratings import with_rating
from halfboard.game.commands import RepairOutage
from halfboard.game.decide.seating import rematch_of
from halfboard.game.events import Entry, RematchAgreed, Seated
from halfboard.game.state import Game
from halfboard.refusal import Unavailable
from halfboard.rules.types import Color
from halfboard.runtime.tasks import Tasks
from halfboard.runtime.time import now_ms
from halfboard_game.deadline_queue import DeadlineQueue
from halfboard_game.supervisor import Dependencies, GameSupervisor
from halfboard_game.writer import GameWriter

RETRY_MS = 1000
BROKEN_RETRY_MS = 60_000
GAMES_AT_ONCE = 4

log = structlog.get_logger()


class Partition:
    def __init__(self, partition: int, dependencies: Dependencies, tasks: Tasks) -> None:
        self._partition = partition
        self._dependencies = dependencies
        self._tasks = tasks
        self._supervisors: dict[str, GameSupervisor] = {}
        self._running: set[str] = set()
        self._deadlines = DeadlineQueue()

    @property
    def size(self) -> int:
        return len(self._supervisors)

    def has(self, game_id: str) -> bool:
        return game_id in self._supervisors

    def count_live(self) -> int:
        games = (supervisor.writer.game for supervisor in self._supervisors.values())
        return sum(1 for game in games if game and not game.is_over)

    async def execute(self, request: CommandRequest) -> int | UnsetType:
        supervisor = self._supervisor(request.game)
        writer = supervisor.writer
        try:
            is_new = await writer.execute(request.command, request.id, now_ms(), request.expires_at)
        finally:
            self._reschedule(supervisor)
        return UNSET if is_new and request.follows_log else writer.version

    def mark_present(self, game_id: str, color: Color, now: int) -> None:
        if supervisor := self._supervisors.get(game_id):
            supervisor.mark_present(color, now)
            self._deadlines.schedule(game_id, supervisor.due_at)

    def run_due(self) -> None:
        now = now_ms()
        for game_id in self._deadlines.take_due(now):
            supervisor = self._supervisors.get(game_id)
            if supervisor is None or game_id in self._running:
                continue
            if supervisor.due_at > now:
                self._deadlines.schedule(game_id, supervisor.due_at)
            else:
                self._running.add(game_id)
                self._tasks.spawn(self._run_due(supervisor))

    async def recover(self) -> None:
        """Bring every unfinished game up to date, whichever worker had it last."""

        async def resume(supervisor: GameSupervisor) -> None:
            await supervisor.writer.load()
            supervisor.reset_presence(now_ms())
            self._reschedule(supervisor)

        await self.load_untracked_games()
        await _for_each(
            (game_id, resume(each)) for game_id, each in list(self._supervisors.items())
        )

    async def load_untracked_games(self) -> None:
        """Pick up games that another worker created, as when both held the partition."""
        for game_id in await self._dependencies.live.ids(partition=self._partition):
            self._supervisor(game_id)

    async def repair_outage(self, since: int) -> None:
        """Give back the time that every live game has lost since the given moment."""

        async def repair(supervisor: GameSupervisor) -> None:
            if supervisor.writer.game and not supervisor.writer.game.is_over:
                await supervisor.writer.execute(RepairOutage(since), None, now_ms())
                self._reschedule(supervisor)

        await _for_each(
            (game_id, repair(each)) for game_id, each in list(self._supervisors.items())
        )

    def _supervisor(self, game_id: str) -> GameSupervisor:
        if game_id not in self._supervisors:
            writer = GameWriter(game_id, self._dependencies.log, self._prepare)
            self._supervisors[game_id] = GameSupervisor(writer, self._dependencies, now_ms())
            self._deadlines.schedule(game_id, now_ms())
        return self._supervisors[game_id]

    def _reschedule(self, supervisor: GameSupervisor) -> None:
        supervisor.reschedule()
        self._deadlines.schedule(supervisor.writer.id, supervisor.due_at)

    async def _run_due(self, supervisor: GameSupervisor) -> None:
        game_id = supervisor.writer.id
        try:
            if await supervisor.run_due(now_ms()):
                self._reschedule(supervisor)
            else:
                del self._supervisors[game_id]
        except Exception as error:
            wait = RETRY_MS if isinstance(error, Unavailable) else BROKEN_RETRY_MS
            supervisor.due_at = now_ms() + wait
            self._deadlines.schedule(game_id, supervisor.due_at)
            raise
        finally:
            self._running.discard(game_id)

    async def _prepare(self, game: Game | None, entry: Entry) -> None:
        for event in entry.events:
            if isinstance(event, Seated):
                await self._dependencies.live.add(entry.game, event.seat.player)
            elif isinstance(event, RematchAgreed) and game:
                await self._create_rematch(game, event.game)

    async def _create_rematch(self, game: Game, rematch_id: str) -> None:
        bus, create = self._dependencies.bus, rematch_of(game)
        rated_game = game.id if game.rated and game.result else None
        seats = await asyncio.gather(
            *(
                with_rating(bus, seat, game.mode, after_game=rated_game)
                for seat in create.seats.values()
            )
        )
        create = replace(create, seats=dict(zip(create.seats, seats, strict=True)))
        await commands.send(bus, rematch_id, create, "create")


async def _for_each(jobs: Iterable[tuple[str, Awaitable[None]]]) -> None:
    """Run each game's job, a few at once. An outage fails all; a broken game is only logged."""
    pending = iter(jobs)

    async def work() -> None:
        for game_id, job in pending:
            try:
                await job
            except Unavailable:
                raise
            except Exception:
                log.exception("game cannot be resumed", game=game_id)

    outcomes = await asyncio.gather(*(work() for _ in range(GAMES_AT_ONCE)), return_exceptions=True)
    if any(outcomes):
        raise Unavailable
