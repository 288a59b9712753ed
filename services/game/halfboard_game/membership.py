"""Which game workers are alive, and which of them owns each partition.

This need not be exact. If two workers take the same partition, its games still cannot fork, because
the log accepts only one of two competing appends.
"""

import functools
import hashlib
from collections.abc import Callable, Set

from halfboard.bus.connection import Bus
from halfboard.game.ids import PARTITIONS, new_id
from halfboard.runtime.time import now_ms
from halfboard_game import heartbeats
from halfboard_game.heartbeats import Heartbeat

TICK_SECONDS = 0.1
HEARTBEAT_MS = 450
OUTAGE_MS = 2000
"""A longer gap in heartbeats is an outage: a crash, a suspended machine, or NATS being down."""
LEASE_MS = 4500
LISTEN_MS = 1200
"""After an outage, how long a worker listens for its peers before it takes any partition."""


class Membership:
    def __init__(self, bus: Bus, clock: Callable[[], int] = now_ms) -> None:
        self.held: set[int] = set()
        """The partitions that this worker serves. An outage empties it."""
        self.served_until = [0] * PARTITIONS
        self.machine_lost_at: int | None = None
        """When a peer in a cluster fell silent, until the worker has dealt with that."""
        self._bus = bus
        self._clock = clock
        self._me = new_id()
        self._peers: dict[str, tuple[int, Set[int]]] = {}
        self._last_heartbeat_at = 0
        self._was_disconnected = False
        self._may_have_missed_peers = False
        self._ticked_at = 0
        self._listening_until = 0

    @property
    def is_steady(self) -> bool:
        """False during an outage, when no deadline may be enforced."""
        return not self._was_disconnected and self._clock() - self._last_heartbeat_at < OUTAGE_MS

    @property
    def has_heard_peers(self) -> bool:
        return self.is_steady and self._clock() >= self._listening_until

    @property
    def covers_all_games(self) -> bool:
        now = self._clock()
        return self.is_steady and all(now - at < OUTAGE_MS for at in self.served_until)

    def my_share(self) -> set[int]:
        """Return the partitions that this worker should own.

        Rendezvous hashing moves as few of them as possible when a worker joins or leaves.
        """
        return set(_share_of(self._me, frozenset(self._alive())))

    def free_to_take(self) -> set[int]:
        """Return the partitions of this worker's share that no live worker holds."""
        if not self.has_heard_peers:
            return set()
        return self.my_share().difference(self.held, *self._alive().values())

    def take(self, partition: int) -> None:
        self.held.add(partition)
        self.served_until[partition] = self._clock()

    def on_heartbeat(self, heartbeat: Heartbeat) -> None:
        self.served_until = list(map(max, self.served_until, heartbeat.served_until))
        if heartbeat.is_last:
            self._peers.pop(heartbeat.worker, None)
        elif heartbeat.worker != self._me:
            self._peers[heartbeat.worker] = self._clock(), heartbeat.held

    def on_waiting(self, worker: str) -> None:
        """Keep a peer's share for it while nobody can store, as during NATS's elections."""
        if worker != self._me and not self.is_steady:
            self._peers[worker] = self._clock(), frozenset()

    def on_disconnect(self) -> None:
        """Count it as an outage however short, since a move in flight has been held up."""
        self._was_disconnected = self._may_have_missed_peers = True

    async def tick(self) -> None:
        """Call this several times a second. It sends a heartbeat when one is due."""
        now = self._clock()
        self._may_have_missed_peers |= now - self._ticked_at > OUTAGE_MS
        self._ticked_at = now
        if not self.is_steady:
            await heartbeats.WAITING.publish(self._bus, self._me)
        if not self.is_steady or now - self._last_heartbeat_at >= HEARTBEAT_MS:
            await self.send_heartbeat()

    async def send_heartbeat(self, *, is_last: bool = False) -> None:
        if not self.is_steady:
            self.held.clear()
            self._was_disconnected, self._last_heartbeat_at = False, 0
            await self._rejoin()
        at = self._clock()
        served = tuple(at if p in self.held else until for p, until in enumerate(self.served_until))
        heartbeat = Heartbeat(at, self._me, frozenset(self.held), served, is_last)
        await heartbeats.send(self._bus, heartbeat)
        self.served_until = list(map(max, self.served_until, served))
        self._last_heartbeat_at = at

    async def _rejoin(self) -> None:
        last = await heartbeats.last(self._bus)
        if last:
            self.served_until = list(map(max, self.served_until, last.served_until))
        just_spoke = last and not last.is_last and self._clock() - last.at < OUTAGE_MS
        was_deaf = self._may_have_missed_peers or not self._bus.is_replicated
        had_peers = bool(self._peers)
        is_stranger = last and last.worker not in (self._me, *self._alive())
        if (was_deaf and had_peers) or (just_spoke and is_stranger):
            self._listening_until = self._clock() + LISTEN_MS
        self._may_have_missed_peers = False

    def _alive(self) -> dict[str, Set[int]]:
        now = self._clock()
        for worker in [w for w, (heard_at, _) in self._peers.items() if now - heard_at >= LEASE_MS]:
            heard_at, _ = self._peers.pop(worker)
            if self._bus.is_replicated and self.held:
                self.machine_lost_at = heard_at
        return {worker: held for worker, (_, held) in self._peers.items()}


@functools.lru_cache(maxsize=8)
def _share_of(me: str, others: frozenset[str]) -> frozenset[int]:
    return frozenset(
        partition
        for partition in range(PARTITIONS)
        if me == max((me, *others), key=lambda worker: _affinity(worker, partition))
    )


def _affinity(worker: str, partition: int) -> bytes:
    return hashlib.blake2s(f"{worker}.{partition}".encode()).digest()
