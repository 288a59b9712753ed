"""Splitting the games' log while the release before still writes to it."""

import chess
import pytest

from halfboard.eventstore.replica import Decider, replay
from halfboard.eventstore.writer import Writer
from halfboard.game.commands import Commit, Create
from halfboard.game.events import Seat
from halfboard.game.ids import derived_id
from halfboard.runtime.errors import OperatorError
from halfboard.stores.games import GAME, GAMES
from halfboard_cli.hosting.marks import steps_taken
from halfboard_cli.migrations import split_log
from halfboard_cli.migrations.nameless_log import UNSPLIT
from halfboard_cli.migrations.steps import take_steps

OLD_GAME = Decider(UNSPLIT, GAME.decide, GAME.evolve, GAME.command_of, GAME.number_of)
CREATE = Create("blind", chess.STARTING_FEN, None, {"w": Seat("a"), "b": Seat("b")})


@pytest.fixture
async def old_games(backend, monkeypatch):
    monkeypatch.setattr(split_log, "BATCH", 7)
    await UNSPLIT.declare(backend.bus)
    writers = [Writer(backend.bus, OLD_GAME, derived_id(str(n))) for n in range(30)]
    for command in (CREATE, Commit("w", "e2", "e4")):
        for writer in writers:
            await writer.execute(command)
    return writers


async def assert_moved(bus, writers):
    assert [await replay(bus, GAME, it.id) for it in writers] == [it.state for it in writers]
    assert len([it async for it in GAMES.scan(bus)]) == sum(it.version for it in writers)
    assert await bus.stream_info(UNSPLIT.name) is None


async def test_moves_made_during_the_copy_are_carried_over(backend, old_games):
    async def stop_old_release():
        assert len([it async for it in GAMES.scan(backend.bus)]) == 60
        for writer in old_games[::2]:
            await writer.execute(Commit("b", "e7", "e5"))

    await take_steps(backend, stop_old_release=stop_old_release)
    await assert_moved(backend.bus, old_games)
    assert not any([await part.is_empty(backend.bus) for part in GAMES.parts])


async def test_an_upgrade_that_is_given_up_leaves_the_old_release_its_data(backend, old_games):
    async def give_up():
        raise OperatorError("no")

    with pytest.raises(OperatorError):
        await take_steps(backend, stop_old_release=give_up)
    assert await steps_taken(backend.bus) == 0
    async with backend.database.transaction() as connection:
        assert not (await connection.exec_driver_sql("SELECT name FROM sqlite_master")).all()

    trimmed, *kept = old_games
    await UNSPLIT.remove(backend.bus, trimmed.id)
    await kept[0].execute(Commit("b", "e7", "e5"))
    await take_steps(backend)
    await assert_moved(backend.bus, kept)


async def test_a_stream_that_an_old_release_makes_afterwards_replaces_nothing(backend, old_games):
    await take_steps(backend)
    await UNSPLIT.declare(backend.bus)
    for _ in range(2):
        await take_steps(backend, from_the_start=True)
    assert await replay(backend.bus, GAME, old_games[0].id) == old_games[0].state
