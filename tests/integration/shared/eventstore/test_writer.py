import asyncio
import json

import chess
import pytest

from halfboard.eventstore.writer import Writer
from halfboard.game.commands import Commit, Create
from halfboard.game.events import Seat
from halfboard.game.evolve import replay
from halfboard.game.ids import new_id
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

    last = await GAMES.last(bus, room.id)
    room.on_entry(last)
    room.on_entry(last)
    plies = [json.loads(await room.frames.get())["view"]["ply"] for _ in range(3)]
    await room.catch_up()
    assert (plies, room.frames.qsize(), room.game) == ([0, 1, 2], 0, twins[0].state)


@pytest.mark.parametrize("is_overwritten", [False, True])
async def test_a_writer_and_a_room_go_on_from_a_log_that_has_lost_its_tail(
    bus, twins, room, is_overwritten
):
    await twins[0].execute(Commit("w", "e2", "e4"), "1", 1)
    await room.catch_up()
    await bus.jetstream.delete_msg(GAMES.name, twins[0].sequence)
    if is_overwritten:
        await twins[1].execute(Commit("w", "d2", "d4"), "2", 2)
        await twins[0].execute(Commit("b", "d7", "d5"), "3", 3)
    else:
        await twins[0].execute(Commit("w", "d2", "d4"), "2", 2)
        await twins[1].execute(Commit("b", "d7", "d5"), "3", 3)
    await room.catch_up()
    assert room.game.moves == replay(await entries_of(bus, room.id)).moves == ("d2d4", "d7d5")
    assert list(map(type, room.closed_by)) == [Unavailable]


async def test_a_writer_gives_up_on_a_log_that_takes_nothing(bus, twins):
    await bus.declare_stream(GAMES.name, GAMES.everything, max_msg_size=10)
    with pytest.raises(Unavailable):
        await twins[0].execute(Commit("w", "e2", "e4"), "1", 1)
