"""The game workers, as one of them knows them: who is alive, and whose each partition is.

Nothing here needs to be exact. Two workers that both take a partition cannot fork its games,
since the log accepts only one of two appends.
"""

import hashlib
from collections.abc import Set

from halfboard.bus.pulse import Beat, Pulse
from halfboard.game.ids import PARTITIONS, new_id
from halfboard.runtime.time import now_ms

BEAT_SECONDS = 0.5
OUTAGE_MS = 2000
"""A gap this long is an outage, be it a crash, a sleeping machine or NATS being away."""
LEASE_MS = 4500
LISTEN_MS = 1200
"""How long a worker that was away listens for the others before it takes anything."""


class Crew:
    def __init__(self, pulse: Pulse) -> None:
        self.held: set[int] = set()
        """The partitions that this worker serves. An outage empties it."""
        self.served_until = [0] * PARTITIONS
        self._pulse = pulse
        self._me = new_id()
        self._others: dict[str, tuple[int, Set[int]]] = {}
        self._last_beat = 0
        self._listening_until = 0

    @property
    def is_steady(self) -> bool:
        """False during an outage. No deadline may be judged meanwhile."""
        return now_ms() - self._last_beat < OUTAGE_MS

    @property
    def knows_the_others(self) -> bool:
        return self.is_steady and now_ms() >= self._listening_until

    @property
    def covers_all_games(self) -> bool:
        now = now_ms()
        return self.is_steady and all(now - at < OUTAGE_MS for at in self.served_until)

    def my_share(self) -> set[int]:
        """By rendezvous hashing, so that a change of crew moves as few games as it can."""
        workers = [self._me, *self._alive()]
        return {
            partition
            for partition in range(PARTITIONS)
            if self._me == max(workers, key=lambda worker: _affinity(worker, partition))
        }

    def held_elsewhere(self) -> set[int]:
        return {partition for held in self._alive().values() for partition in held}

    def take(self, partition: int) -> None:
        self.held.add(partition)
        self.served_until[partition] = now_ms()

    def hear(self, beat: Beat) -> None:
        self.served_until = list(map(max, self.served_until, beat.served_until))
        if beat.is_last:
            self._others.pop(beat.worker, None)
        elif beat.worker != self._me:
            self._others[beat.worker] = now_ms(), beat.held

    async def beat(self, *, is_last: bool = False) -> None:
        if not self.is_steady:
            self.held.clear()
            await self._come_back()
        at = now_ms()
        served = tuple(at if p in self.held else until for p, until in enumerate(self.served_until))
        await self._pulse.send(Beat(at, self._me, frozenset(self.held), served, is_last))
        self.served_until = list(map(max, self.served_until, served))
        self._last_beat = at

    async def _come_back(self) -> None:
        last = await self._pulse.last()
        if last:
            self.served_until = list(map(max, self.served_until, last.served_until))
        just_spoke = last and last.worker != self._me and now_ms() - last.at < OUTAGE_MS
        if self._others or (just_spoke and last and not last.is_last):
            self._listening_until = now_ms() + LISTEN_MS

    def _alive(self) -> dict[str, Set[int]]:
        now = now_ms()
        self._others = {w: heard for w, heard in self._others.items() if now - heard[0] < LEASE_MS}
        return {worker: held for worker, (_, held) in self._others.items()}


def _affinity(worker: str, partition: int) -> bytes:
    return hashlib.blake2s(f"{worker}.{partition}".encode()).digest()
