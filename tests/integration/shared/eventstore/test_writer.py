import asyncio
import json

import chess
import pytest

from halfboard.bus import commands
from halfboard.eventstore.replica import replay as replay_log
from halfboard.eventstore.writer import Writer
from halfboard.game.commands import Commit, Create
from halfboard.game.events import Seat
from halfboard.game.evolve import replay
from halfboard.game.ids import new_id, partition_of
from halfboard.game.names import Name
from halfboard.refusal import Refusal, Unavailable
from halfboard.runtime.tasks import Tasks
from halfboard.stores.feature import Backend
from halfboard.stores.games import GAME, GAMES
from halfboard.views.game import view
from halfboard_gateway.core.games.room import GameRoom, GameVisitor
from testkit.logs import entries_of

CREATE = Create("blind", chess.STARTING_FEN, None, {"w": Seat("a", "A"), "b": Seat("b", "B")})


@pytest.fixture
async def twins(bus):
    """Two workers that both believe the game is theirs."""
    game_id = new_id()
    tables = [Writer(bus, GAME, game_id) for _ in range(2)]
    for writer in tables:
        await writer.execute(CREATE, "create", 0)
    return tables


async def test_two_writers_cannot_fork_a_game(bus, twins):
    outcomes = await asyncio.gather(
        twins[0].execute(Commit("w", "e2", "e4"), "1", 1),
        twins[1].execute(Commit("w", "d2", "d4"), "2", 1),
        return_exceptions=True,
    )
    assert [each.code for each in outcomes if isinstance(each, Refusal)] == ["not_your_turn"]
    stored = replay(await entries_of(bus, twins[0].id))
    assert stored.ply == 1
    assert twins[0].state == twins[1].state == stored


async def test_a_stale_worker_neither_refuses_a_good_move_nor_repeats_one(bus, twins):
    await twins[0].execute(Commit("w", "e2", "e4"), "1", 1)
    await twins[1].execute(Commit("b", "e7", "e5"), "2", 2)
    await twins[0].execute(Commit("b", "e7", "e5"), "2", 3)
    assert replay(await entries_of(bus, twins[0].id)).moves == ("e2e4", "e7e5")


async def test_only_a_command_that_makes_an_entry_counts_as_new(twins):
    move = Commit("w", "e2", "e4")
    assert [await writer.execute(move, "1", 1) for writer in (twins[0], *twins)] == [
        True,
        False,
        False,
    ]


@pytest.fixture
async def room(bus, twins):
    async def look_up(ids):
        return {each: Name(each.upper()) for each in ids}

    async with Tasks() as tasks:
        room = GameRoom(Backend(bus, None, look_up, tasks), twins[0].id)
        await room.catch_up()
        room.frames, room.closed_by = asyncio.Queue(), []
        visitor = GameVisitor("a", room.frames.put_nowait, room.closed_by.append, "w")
        room.enter("w", visitor, view(room.game, "w", 0))
        yield room


async def test_a_room_fills_a_gap_from_the_log(bus, twins, room):
    await twins[0].execute(Commit("w", "e2", "e4"), "1", 1)
    await twins[0].execute(Commit("b", "e7", "e5"), "2", 2)

    last = await GAMES.part_for(room.id).last(bus, room.id)
    room.on_entry(last)
    room.on_entry(last)
    plies = [json.loads(await room.frames.get())["view"]["ply"] for _ in range(3)]
    await room.catch_up()
    assert (plies, room.frames.qsize(), room.game) == ([0, 1, 2], 0, twins[0].state)


async def lose(bus, game_id, sequence):
    await bus.jetstream.delete_msg(GAMES.part_for(game_id).name, sequence)


def assert_stopped(game, moves):
    assert (game.status, game.is_damaged, game.result) == ("aborted", True, None)
    assert game.moves == moves


@pytest.mark.parametrize("is_overwritten", [False, True])
async def test_a_writer_stops_a_game_whose_log_has_lost_its_tail(bus, twins, is_overwritten):
    await twins[0].execute(Commit("w", "e2", "e4"), "1", 1)
    await lose(bus, twins[0].id, twins[0].sequence)
    if is_overwritten:
        await twins[1].execute(Commit("w", "d2", "d4"), "2", 2)
    await twins[0].execute(Commit("b", "d7", "d5"), "3", 3)
    assert_stopped(await replay_log(bus, GAME, twins[0].id), ("d2d4",) * is_overwritten)


async def test_a_game_with_a_gap_is_stopped_by_a_worker_that_never_saw_it_whole(bus, twins):
    await twins[0].execute(Commit("w", "e2", "e4"), "1", 1)
    await twins[0].execute(Commit("b", "e7", "e5"), "2", 2)
    missing = twins[0].sequence
    await twins[0].execute(Commit("w", "g1", "f3"), "3", 3)
    await lose(bus, twins[0].id, missing)

    await Writer(bus, GAME, twins[0].id).execute(Commit("b", "b8", "c6"), "4", 4)
    assert_stopped(await replay_log(bus, GAME, twins[0].id), ("e2e4",))


async def test_a_room_has_a_game_stopped_when_only_it_remembers_the_lost_move(bus, twins, room):
    await twins[0].execute(Commit("w", "e2", "e4"), "1", 1)
    await room.catch_up()
    await lose(bus, room.id, twins[0].sequence)
    has_executed = asyncio.Event()

    async def execute(request):
        is_new = await twins[1].execute(request.command, request.id)
        has_executed.set()
        return twins[1].version, is_new

    async with Tasks() as tasks:
        await commands.serve(bus, tasks, partition_of(room.id), execute)
        await room.catch_up()
        await has_executed.wait()
    await room.catch_up()
    assert_stopped(room.game, ())
    assert view(room.game, "w", 0).damaged
    assert list(map(type, room.closed_by)) == [Unavailable]


async def test_a_stale_answer_about_the_logs_end_stops_nothing(bus, twins, monkeypatch):
    """As from a leader that has been deposed, and does not know it yet."""
    part = GAMES.part_for(twins[0].id)
    stale = await part.last(bus, twins[0].id)
    await twins[0].execute(Commit("w", "e2", "e4"), "1", 1)

    async def old_end(*_):
        return stale

    with monkeypatch.context() as patch:
        patch.setattr(part, "last", old_end)
        await twins[0].load()
    assert twins[0].has_lost_entry
    await twins[0].execute(Commit("b", "e7", "e5"), "2", 2)
    game = await replay_log(bus, GAME, twins[0].id)
    assert (game.status, game.moves) == ("active", ("e2e4", "e7e5"))


async def test_a_writer_gives_up_on_a_log_that_takes_nothing(bus, twins):
    part = GAMES.part_for(twins[0].id)
    await bus.declare_stream(part.name, part.everything, max_msg_size=10)
    with pytest.raises(Unavailable):
        await twins[0].execute(Commit("w", "e2", "e4"), "1", 1)
