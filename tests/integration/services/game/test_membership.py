"""Who owns which partition. The heartbeats go through a real NATS, and the test sets the time."""

import pytest

from halfboard.game.ids import PARTITIONS
from halfboard.refusal import Unavailable
from halfboard.stores.games import GAMES
from halfboard_game import heartbeats
from halfboard_game.membership import LEASE_MS, LISTEN_MS, OUTAGE_MS, Membership

ALL = set(range(PARTITIONS))
STEP_MS = 100


class Workers:
    def __init__(self, bus):
        self.now = 1_700_000_000_000
        self.running = []
        self.bus = bus

    def start(self):
        self.running.append(Membership(self.bus, lambda: self.now))
        return self.running[-1]

    async def beat(self, worker, **options):
        await worker.send_heartbeat(**options)
        heartbeat = await heartbeats.last(self.bus)
        for each in self.running:
            each.on_heartbeat(heartbeat)

    async def run_for(self, milliseconds):
        """Let every worker beat and rebalance, and check that no partition has two holders."""
        for _ in range(milliseconds // STEP_MS):
            self.now += STEP_MS
            for worker in self.running:
                worker.held &= worker.my_share()
                for partition in worker.free_to_take():
                    worker.take(partition)
                await self.beat(worker)
                held = [partition for each in self.running for partition in each.held]
                assert len(held) == len(set(held))

    async def settled(self, count):
        started = [self.start() for _ in range(count)]
        await self.run_for(2 * LISTEN_MS)
        return started


@pytest.fixture
async def workers(bus):
    return Workers(bus)


async def test_a_worker_takes_nothing_until_its_heartbeat_is_stored(workers):
    worker = workers.start()
    assert worker.free_to_take() == set()
    await workers.beat(worker)
    assert worker.free_to_take() == ALL


async def test_a_newcomer_takes_its_share_and_nothing_else_moves(workers):
    first, second = await workers.settled(2)
    before = set(first.held), set(second.held)
    (third,) = await workers.settled(1)
    assert third.held
    assert first.held | second.held | third.held == ALL
    assert first.held <= before[0]
    assert second.held <= before[1]


async def test_a_silent_workers_partitions_wait_for_its_lease(workers):
    silent, other = await workers.settled(2)
    workers.running.remove(silent)
    silent_since = workers.now
    await workers.run_for(LEASE_MS - STEP_MS)
    assert other.held == ALL - silent.held
    assert not other.covers_all_games
    assert {other.served_until[partition] for partition in silent.held} == {silent_since}

    await workers.run_for(STEP_MS)
    assert other.held == ALL
    assert other.covers_all_games


async def test_a_worker_that_says_it_is_leaving_is_not_waited_for(workers):
    leaver, other = await workers.settled(2)
    left_behind, leaver.held = leaver.held, set()
    await workers.beat(leaver, is_last=True)
    assert other.free_to_take() == left_behind


async def test_a_worker_that_wakes_from_a_pause_gives_everything_up_and_listens(workers):
    sleeper, _ = await workers.settled(2)
    workers.running.remove(sleeper)
    await workers.run_for(OUTAGE_MS)
    assert not sleeper.is_steady

    await workers.beat(sleeper)
    assert sleeper.is_steady
    assert sleeper.held == sleeper.free_to_take() == set()


async def test_a_lost_connection_is_an_outage_however_short(workers):
    (worker,) = await workers.settled(1)
    worker.on_disconnect()
    assert not worker.is_steady
    await workers.beat(worker)
    assert (worker.held, worker.free_to_take()) == (set(), ALL)


@pytest.fixture
def in_a_cluster(bus):
    bus.is_replicated = True


async def test_in_a_cluster_no_heartbeat_counts_while_a_stream_of_games_does_not_answer(
    bus, workers, in_a_cluster
):
    (worker,) = await workers.settled(1)
    await bus.delete_stream(GAMES.parts[3].name)
    workers.now += OUTAGE_MS
    with pytest.raises(Unavailable):
        await worker.send_heartbeat()
    assert (worker.is_steady, worker.held) == (False, set())


async def test_workers_that_heard_each_other_through_an_election_take_their_shares_at_once(
    workers, in_a_cluster
):
    first, second = await workers.settled(2)
    shares, name_of_second = set(first.held), (await heartbeats.last(workers.bus)).worker
    workers.now += 2 * LEASE_MS
    first.on_waiting(name_of_second)
    await workers.beat(first)
    assert first.free_to_take() == shares == ALL - second.held


async def test_in_a_cluster_a_silent_peer_is_taken_for_a_lost_machine(workers, in_a_cluster):
    silent, other = await workers.settled(2)
    workers.running.remove(silent)
    silent_since = workers.now
    await workers.run_for(LEASE_MS)
    assert other.machine_lost_at == silent_since
