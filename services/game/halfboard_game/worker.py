"""One worker's partitions: taking them up, serving them and handing them on."""

import asyncio
import time

from msgspec import UnsetType

from halfboard.bus import contracts
from halfboard.bus.direct import Unsubscribe
from halfboard.game.commands import Create
from halfboard.game.ids import partition_of
from halfboard.refusal import Unavailable
from halfboard.runtime.strain import AtCapacity, Strain
from halfboard.runtime.tasks import Tasks
from halfboard.runtime.time import now_ms
from halfboard_game.crew import OUTAGE_MS, Crew
from halfboard_game.hall import Hall
from halfboard_game.steward import House

PARTITIONS_AT_ONCE = 8
DRAIN_SECONDS = 3


class Worker:
    def __init__(
        self, crew: Crew, house: House, tasks: Tasks, strain: Strain, capacity: int
    ) -> None:
        self._strain = strain
        self._capacity = capacity
        self._crew = crew
        self._house = house
        self._tasks = tasks
        self._halls: dict[int, Hall] = {}
        self._doors: dict[int, Unsubscribe] = {}
        self._orders_under_way = 0
        self._taking_up = asyncio.Semaphore(PARTITIONS_AT_ONCE)

    def count_live(self) -> int:
        return sum(hall.count_live() for hall in self._serving())

    def note_presence(self, present: contracts.Present) -> None:
        now = now_ms()
        for game_id, color in present.seats:
            if hall := self._halls.get(partition_of(game_id)):
                hall.saw(game_id, color, now)

    async def tend_due(self) -> None:
        for hall in self._serving():
            hall.tend_due()

    async def adopt_strays(self) -> None:
        for hall in self._serving():
            await hall.adopt_strays()

    async def rebalance(self) -> None:
        """Let go of what is now another's, and take up what is ours once its holder has."""
        share = self._crew.my_share()
        await self._close(self._doors.keys() - (self._crew.held & share))
        if not self._crew.knows_the_others:
            return
        for partition in self._halls.keys() - share:
            del self._halls[partition]
        free = share - self._crew.held - self._crew.held_elsewhere()
        for outcome in await asyncio.gather(*map(self._take_up, free), return_exceptions=True):
            if outcome:
                raise outcome

    async def drain(self) -> None:
        """Take no more orders, and answer those in hand."""
        await self._close(set(self._doors))
        give_up_at = time.monotonic() + DRAIN_SECONDS
        while self._orders_under_way and time.monotonic() < give_up_at:  # noqa: ASYNC110
            await asyncio.sleep(0.01)

    def _serving(self) -> list[Hall]:
        return [self._halls[p] for p in self._crew.held] if self._crew.is_steady else []

    async def _take_up(self, partition: int) -> None:
        hall = self._halls.setdefault(partition, Hall(partition, self._house, self._tasks))
        async with self._taking_up:
            await hall.recover()
            since = self._crew.served_until[partition]
            if now_ms() - since > OUTAGE_MS:
                await hall.repair_outage(since)
        self._doors[partition] = await contracts.EXECUTE.serve(
            self._house.bus, self._tasks, self._execute, shard=partition
        )
        self._crew.take(partition)

    async def _close(self, partitions: set[int]) -> None:
        self._crew.held -= partitions
        for partition in partitions:
            await self._doors.pop(partition)()

    def _require_room(self) -> None:
        self._strain.require_slack()
        # Counting the live games takes a while, and is needless while all in memory are few enough.
        in_memory = sum(hall.size for hall in self._halls.values())
        if in_memory >= self._capacity and self.count_live() >= self._capacity:
            raise AtCapacity

    async def _execute(self, order: contracts.Order) -> int | UnsetType:
        partition = partition_of(order.game)
        if partition not in self._crew.held or not self._crew.is_steady:
            raise Unavailable
        if isinstance(order.command, Create) and not self._halls[partition].has(order.game):
            self._require_room()
        self._orders_under_way += 1
        try:
            return await self._halls[partition].execute(order)
        finally:
            self._orders_under_way -= 1
