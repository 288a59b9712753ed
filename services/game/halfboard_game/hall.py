"""The games of one partition."""

import asyncio
from collections.abc import Awaitable, Iterable

import structlog
from msgspec import UNSET, UnsetType

from halfboard.bus import orders
from halfboard.bus.contracts import Order
from halfboard.game.commands import RepairOutage
from halfboard.game.decide.seating import rematch_of
from halfboard.game.events import Entry, RematchAgreed, Seated
from halfboard.game.state import Game
from halfboard.refusal import Unavailable
from halfboard.rules.terms import Color
from halfboard.runtime.tasks import Tasks
from halfboard.runtime.time import now_ms
from halfboard_game.agenda import Agenda
from halfboard_game.steward import House, Steward
from halfboard_game.table import Table

RETRY_MS = 1000
BROKEN_RETRY_MS = 60_000
GAMES_AT_ONCE = 4

log = structlog.get_logger()


class Hall:
    def __init__(self, partition: int, house: House, tasks: Tasks) -> None:
        self._partition = partition
        self._house = house
        self._tasks = tasks
        self._stewards: dict[str, Steward] = {}
        self._being_tended: set[str] = set()
        self._agenda = Agenda()

    @property
    def size(self) -> int:
        return len(self._stewards)

    def has(self, game_id: str) -> bool:
        return game_id in self._stewards

    def count_live(self) -> int:
        games = (steward.table.game for steward in self._stewards.values())
        return sum(1 for game in games if game and not game.is_over)

    async def execute(self, order: Order) -> int | UnsetType:
        steward = self._steward(order.game)
        table = steward.table
        try:
            is_new = await table.execute(order.command, order.id, now_ms(), order.expires_at)
        finally:
            self._reschedule(steward)
        return UNSET if is_new and order.is_overheard else table.version

    def saw(self, game_id: str, color: Color, now: int) -> None:
        if steward := self._stewards.get(game_id):
            steward.saw(color, now)
            self._agenda.book(game_id, steward.due_at)

    def tend_due(self) -> None:
        now = now_ms()
        for game_id in self._agenda.take_due(now):
            steward = self._stewards.get(game_id)
            if steward is None or game_id in self._being_tended:
                continue
            if steward.due_at > now:
                self._agenda.book(game_id, steward.due_at)
            else:
                self._being_tended.add(game_id)
                self._tasks.spawn(self._tend(steward))

    async def recover(self) -> None:
        """Bring every unfinished game up to date, whichever worker had it last."""

        async def resume(steward: Steward) -> None:
            await steward.table.load()
            steward.excuse_absences(now_ms())
            self._reschedule(steward)

        await self.adopt_strays()
        await _for_each((game_id, resume(each)) for game_id, each in list(self._stewards.items()))

    async def adopt_strays(self) -> None:
        """Find the games that another worker began, such as when both held the partition."""
        for game_id in await self._house.live.ids(partition=self._partition):
            self._steward(game_id)

    async def repair_outage(self, since: int) -> None:
        """Give back the time that every live game has lost since the given moment."""

        async def repair(steward: Steward) -> None:
            if steward.table.game and not steward.table.game.is_over:
                await steward.table.execute(RepairOutage(since), None, now_ms())
                self._reschedule(steward)

        await _for_each((game_id, repair(each)) for game_id, each in list(self._stewards.items()))

    def _steward(self, game_id: str) -> Steward:
        if game_id not in self._stewards:
            table = Table(game_id, self._house.log, self._prepare)
            self._stewards[game_id] = Steward(table, self._house, now_ms())
            self._agenda.book(game_id, now_ms())
        return self._stewards[game_id]

    def _reschedule(self, steward: Steward) -> None:
        steward.reschedule()
        self._agenda.book(steward.table.id, steward.due_at)

    async def _tend(self, steward: Steward) -> None:
        game_id = steward.table.id
        try:
            if await steward.tend(now_ms()):
                self._reschedule(steward)
            else:
                del self._stewards[game_id]
        except Exception as error:
            wait = RETRY_MS if isinstance(error, Unavailable) else BROKEN_RETRY_MS
            steward.due_at = now_ms() + wait
            self._agenda.book(game_id, steward.due_at)
            raise
        finally:
            self._being_tended.discard(game_id)

    async def _prepare(self, game: Game | None, entry: Entry) -> None:
        for event in entry.events:
            if isinstance(event, Seated):
                await self._house.live.add(entry.game, event.seat.player)
            elif isinstance(event, RematchAgreed) and game:
                await orders.place(self._house.bus, event.game, rematch_of(game), "create")


async def _for_each(jobs: Iterable[tuple[str, Awaitable[None]]]) -> None:
    """Run a job a game, a few at once. An outage fails them all; one broken game does not."""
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
