"""One game worker: acquiring partitions, serving their commands and releasing them."""

import asyncio
import time

from msgspec import UnsetType

from halfboard.bus import contracts
from halfboard.bus.subscriptions import Unsubscribe
from halfboard.game.commands import Create
from halfboard.game.ids import partition_of
from halfboard.refusal import Unavailable
from halfboard.runtime.overload import AtCapacity, OverloadDetector
from halfboard.runtime.tasks import Tasks
from halfboard.runtime.time import now_ms
from halfboard_game.membership import OUTAGE_MS, Membership
from halfboard_game.partition import Partition
from halfboard_game.supervisor import Dependencies

PARTITIONS_AT_ONCE = 8
DRAIN_SECONDS = 3


class Worker:
    def __init__(
        self,
        membership: Membership,
        dependencies: Dependencies,
        tasks: Tasks,
        overload: OverloadDetector,
        capacity: int,
    ) -> None:
        self._overload = overload
        self._capacity = capacity
        self._membership = membership
        self._dependencies = dependencies
        self._tasks = tasks
        self._partitions: dict[int, Partition] = {}
        self._subscriptions: dict[int, Unsubscribe] = {}
        self._commands_under_way = 0
        self._acquiring = asyncio.Semaphore(PARTITIONS_AT_ONCE)

    def count_live(self) -> int:
        return sum(games.count_live() for games in self._serving())

    def note_presence(self, present: contracts.Presence) -> None:
        now = now_ms()
        for game_id, color in present.seats:
            if games := self._partitions.get(partition_of(game_id)):
                games.mark_present(game_id, color, now)

    async def run_due(self) -> None:
        for games in self._serving():
            games.run_due()

    async def load_untracked_games(self) -> None:
        for games in self._serving():
            await games.load_untracked_games()

    async def rebalance(self) -> None:
        """Release partitions that are now another worker's, and acquire ours once they are free."""
        share = self._membership.my_share()
        await self._release(self._subscriptions.keys() - (self._membership.held & share))
        if not self._membership.has_heard_peers:
            return
        for partition in self._partitions.keys() - share:
            del self._partitions[partition]
        free = self._membership.free_to_take()
        for outcome in await asyncio.gather(*map(self._acquire, free), return_exceptions=True):
            if outcome:
                raise outcome

    async def drain(self) -> None:
        """Stop taking commands, and wait for those under way."""
        await self._release(set(self._subscriptions))
        give_up_at = time.monotonic() + DRAIN_SECONDS
        while self._commands_under_way and time.monotonic() < give_up_at:  # noqa: ASYNC110
            await asyncio.sleep(0.01)

    def _serving(self) -> list[Partition]:
        return (
            [self._partitions[p] for p in self._membership.held]
            if self._membership.is_steady
            else []
        )

    async def _acquire(self, partition: int) -> None:
        games = self._partitions.setdefault(
            partition, Partition(partition, self._dependencies, self._tasks)
        )
        async with self._acquiring:
            await games.recover()
            since = self._membership.served_until[partition]
            if now_ms() - since > OUTAGE_MS:
                await games.repair_outage(since)
        self._subscriptions[partition] = await contracts.EXECUTE.serve(
            self._dependencies.bus, self._tasks, self._execute, shard=partition
        )
        self._membership.take(partition)

    async def _release(self, partitions: set[int]) -> None:
        self._membership.held -= partitions
        for partition in partitions:
            await self._subscriptions.pop(partition)()

    def _require_capacity(self) -> None:
        self._overload.require_capacity()
        # Counting live games is slow, so skip it while even all games in memory are within the
        # limit.
        in_memory = sum(games.size for games in self._partitions.values())
        if in_memory >= self._capacity and self.count_live() >= self._capacity:
            raise AtCapacity

    async def _execute(self, request: contracts.CommandRequest) -> int | UnsetType:
        partition = partition_of(request.game)
        if partition not in self._membership.held or not self._membership.is_steady:
            raise Unavailable
        if isinstance(request.command, Create) and not self._partitions[partition].has(
            request.game
        ):
            self._require_capacity()
        self._commands_under_way += 1
        try:
            return await self._partitions[partition].execute(request)
        finally:
            self._commands_under_way -= 1
