import asyncio
import json

import chess
import pytest

from halfboard.bus import queue
from halfboard.bus.log import GameLog
from halfboard.game.commands import Commit, Create
from halfboard.game.events import Seat
from halfboard.game.evolve import replay
from halfboard.game.ids import new_id
from halfboard.game.names import Name
from halfboard.refusal import Refusal
from halfboard.runtime.tasks import Tasks
from halfboard_game.writer import GameWriter
from halfboard_gateway.rooms.room import Room, Subscriber
from halfboard_gateway.rooms.sources import GameSources
from testkit.client import eventually

CREATE = Create("blind", chess.STARTING_FEN, None, {"w": Seat("a", "A"), "b": Seat("b", "B")})


@pytest.fixture
async def log(bus):
    return await GameLog.open(bus)


@pytest.fixture
async def twins(log):
    """Two workers that both believe the game is theirs."""

    async def do_nothing(*_):
        pass

    game_id = new_id()
    tables = [GameWriter(game_id, log, do_nothing, do_nothing) for _ in range(2)]
    for writer in tables:
        await writer.execute(CREATE, "create", 0)
    return tables


async def test_two_writers_cannot_fork_a_game(log, twins):
    outcomes = await asyncio.gather(
        twins[0].execute(Commit("w", "e2", "e4"), "1", 1),
        twins[1].execute(Commit("w", "d2", "d4"), "2", 1),
        return_exceptions=True,
    )
    assert [each.code for each in outcomes if isinstance(each, Refusal)] == ["not_your_turn"]
    stored = replay(await log.entries(twins[0].id))
    assert stored.ply == 1
    assert twins[0].game == twins[1].game == stored


async def test_a_stale_worker_neither_refuses_a_good_move_nor_repeats_one(log, twins):
    await twins[0].execute(Commit("w", "e2", "e4"), "1", 1)
    await twins[1].execute(Commit("b", "e7", "e5"), "2", 2)
    await twins[0].execute(Commit("b", "e7", "e5"), "2", 3)
    assert replay(await log.entries(twins[0].id)).moves == ("e2e4", "e7e5")


async def test_only_a_command_that_makes_an_entry_counts_as_new(twins):
    move = Commit("w", "e2", "e4")
    assert [await writer.execute(move, "1", 1) for writer in (twins[0], *twins)] == [
        True,
        False,
        False,
    ]


async def test_a_room_fills_a_gap_from_the_log(bus, log, twins):
    async def look_up(ids):
        return {each: Name(each.upper()) for each in ids}

    async with Tasks() as tasks:
        room, frames = Room(twins[0].id, GameSources(bus, log, look_up), tasks), asyncio.Queue()
        await room.catch_up()
        room.subscribe(Subscriber("w", frames.put_nowait))
        await twins[0].execute(Commit("w", "e2", "e4"), "1", 1)
        await twins[0].execute(Commit("b", "e7", "e5"), "2", 2)

        last = await log.last(room.id)
        room.on_message(last)
        room.on_message(last)
        plies = [json.loads(await frames.get())["view"]["ply"] for _ in range(3)]
        await room.catch_up()
    assert (plies, frames.qsize(), room.game) == ([0, 1, 2], 0, twins[0].game)


async def test_a_job_that_keeps_failing_is_set_aside_and_blocks_nothing(bus, monkeypatch):
    monkeypatch.setattr(queue, "RETRY_SECONDS", 0.01)
    ran = []

    async def job(game_id):
        ran.append(game_id)
        if game_id == "broken":
            raise ValueError

    async def has_given_up():
        return "sound" in ran and ran.count("broken") == queue.MAX_FAILURES

    jobs = await queue.WorkQueue.open(bus, "erasures")
    for game_id in ("broken", "sound", "sound"):
        await jobs.put(game_id)
    async with Tasks() as tasks:
        await jobs.work(tasks, job, at_once=1)
        await eventually(has_given_up)
    assert ran.count("sound") == 1
