import shutil

import pytest
from prometheus_client import REGISTRY

from halfboard.bus import queue, queue_metrics
from halfboard.bus.connection import connect
from halfboard.bus.lease import LEASES
from halfboard.refusal import Unavailable
from halfboard.runtime.settings import Settings
from halfboard.runtime.tasks import Tasks
from halfboard.stores.queues import BOT_SEATS
from halfboard_cli.hosting.private_nats import PrivateNats
from testkit.client import eventually

JOBS = queue.Queue("jobs")


@pytest.mark.parametrize("new_jobs", [1, 5], ids=["behind", "overtaken"])
async def test_jobs_are_delivered_after_a_streams_sequence_is_reset(tmp_path, new_jobs):
    async def run(games):
        done = set()

        async def job(game_id, _):
            done.add(game_id)

        async with (
            PrivateNats(tmp_path).running() as url,
            connect(Settings(nats_url=url), "test") as bus,
            Tasks() as tasks,
        ):

            async def is_done():
                state = (await bus.stream_info(JOBS.name)).state
                return done == games and not state.messages

            for stream in (JOBS, LEASES):
                await stream.declare(bus)
            for game_id in games:
                await JOBS.put(bus, game_id)
            await JOBS.work(bus, tasks, job, at_once=1)
            await eventually(is_done)

    await run({"a", "b", "c"})
    shutil.rmtree(tmp_path / "nats/jetstream/$G/streams" / JOBS.name / "msgs")
    await run({f"new{number}" for number in range(new_jobs)})


async def test_a_jobs_failures_are_counted_across_workers(bus, monkeypatch):
    monkeypatch.setattr(queue, "RETRY_SECONDS", 0.01)
    failures = []

    async def job(game_id, _):
        failures.append(game_id)
        raise ValueError

    def set_aside():
        return REGISTRY.get_sample_value("halfboard_jobs_set_aside_total", {"queue": "bot_seats"})

    async def is_set_aside():
        return set_aside() != before

    async with Tasks() as tasks:
        for _ in range(2):
            await BOT_SEATS.work(bus, tasks, job, at_once=1)
        queue_metrics.set_aside.labels("bot_seats")
        before = set_aside()
        await BOT_SEATS.put(bus, "broken")
        await eventually(is_set_aside)
    assert len(failures) <= queue.MAX_FAILURES + 1


async def test_outages_do_not_get_a_sound_job_set_aside(bus, monkeypatch):
    monkeypatch.setattr(queue, "RETRY_SECONDS", 0.01)
    troubles, done = [ValueError, *[Unavailable] * 2 * queue.MAX_FAILURES], []

    async def job(game_id, _):
        if troubles:
            raise troubles.pop()
        done.append(game_id)

    async def is_done():
        return done

    await BOT_SEATS.put(bus, "sound")
    async with Tasks() as tasks:
        await BOT_SEATS.work(bus, tasks, job, at_once=1)
        await eventually(is_done)


async def test_a_job_that_keeps_failing_is_set_aside_and_blocks_nothing(bus, monkeypatch):
    monkeypatch.setattr(queue, "RETRY_SECONDS", 0.01)
    ran = []

    async def job(game_id, _):
        ran.append(game_id)
        if game_id == "broken":
            raise ValueError

    async def has_given_up():
        return "sound" in ran and ran.count("broken") == queue.MAX_FAILURES

    for game_id in ("broken", "sound", "sound"):
        await BOT_SEATS.put(bus, game_id)
    async with Tasks() as tasks:
        await BOT_SEATS.work(bus, tasks, job, at_once=1)
        await eventually(has_given_up)
    assert ran.count("sound") == 1
