"""Opening a log that an earlier or a later release wrote."""

import asyncio
import itertools
import json
from contextlib import suppress

import pytest

from halfboard.eventstore.log import NewerData
from halfboard.game.evolve import replay
from halfboard.game.ids import new_id
from halfboard.stores.games import GAMES
from halfboard.stores.live import address
from halfboard_cli.hosting.marks import LAST_STEP, MIGRATED
from halfboard_cli.migrations.steps import STEPS, take_steps
from testkit.logs import entries_of

NAME = "Quite_Unique"


def old_entries(game):
    seats = [
        {"type": "Seated", "color": "w", "seat": {"player": "a", "name": NAME, "username": NAME}},
        {
            "type": "Seated",
            "color": "b",
            "seat": {"player": "h", "name": "Casual", "bot": "casual"},
        },
    ]
    start = "4k3/8/8/8/8/8/8/R3K3 w - - 0 1"
    events = [[{"type": "Created", "mode": "blind", "start_fen": start}, *seats]]
    events.append([{"type": "Moved", "by": "w", "uci": "a1a2"}])
    for version, each in enumerate(events, 1):
        entry = {"game": game, "version": version, "command": None, "at": 1, "events": each}
        yield json.dumps(entry | {"format": 1}).encode()


@pytest.fixture
async def old_game(empty_bus):
    return await old_game_in(empty_bus)


async def old_game_in(bus):
    """An interrupted erasure has left its first entry twice, and it waits for the archive."""
    game = new_id()
    await bus.declare_stream("GAMES", "game.>")
    await bus.declare_stream("ENDED", "ended.>")
    first, second = old_entries(game)
    for entry in (first, second, first):
        await bus.store(f"game.{address(game)}", entry, after=None)
    await bus.store(f"ended.{game}", NAME.encode(), after=0)
    return game


async def assert_upgraded(bus, game_id, directory):
    game = replay(await entries_of(bus, game_id))
    assert (game.moves, game.seats["w"].has_account, game.seats["b"].name) == (
        ("a1a2",),
        True,
        "Casual",
    )
    assert await bus.last("ARCHIVE_RESULTS", f"archive_results.{game_id}")
    assert await bus.stream_info("GAMES_COPY") is await bus.stream_info("GAMES") is None
    assert [f for f in directory.rglob("*.blk") if NAME.encode() in f.read_bytes()] == []


async def test_migrations_that_start_together_upgrade_it_once(backend, old_game, tmp_path):
    await asyncio.gather(*(take_steps(backend) for _ in range(3)))
    await assert_upgraded(backend.bus, old_game, tmp_path)
    assert (await backend.bus.stream_info(GAMES.part_for(old_game).name)).state.messages == 2


async def test_an_upgrade_that_is_killed_after_any_write_goes_on_next_time(
    backend, tmp_path, monkeypatch
):
    bus = backend.bus

    def dying(work, writes):
        async def run(*arguments, **options):
            done = await work(*arguments, **options)
            if not arguments[0].lower().startswith("lease") and next(writes):
                raise SystemError
            return done

        return run

    for fatal in itertools.count():
        for stream in await bus.jetstream.streams_info():
            await bus.delete_stream(stream.config.name)
        game, writes = await old_game_in(bus), (it == fatal for it in itertools.count())
        with monkeypatch.context() as patch, suppress(SystemError):
            for name in ("delete_stream", "declare_stream", "store"):
                patch.setattr(bus, name, dying(getattr(bus, name), writes))
            await take_steps(backend)
            break
        await take_steps(backend)
        await assert_upgraded(bus, game, tmp_path)
    assert fatal > 20


async def test_a_later_releases_data_is_refused_and_left_alone(backend):
    await MIGRATED.declare(backend.bus)
    await MIGRATED.put(backend.bus, "steps", LAST_STEP + 1)
    with pytest.raises(NewerData):
        await take_steps(backend)
    assert [it.config.name for it in await backend.bus.jetstream.streams_info()] == ["MIGRATED"]
    assert len(STEPS) == LAST_STEP


def test_a_later_entry_is_refused_as_that_whatever_its_shape():
    with pytest.raises(NewerData):
        GAMES.parts[0].decode(b'{"format": 99, "events": [{"type": "Teleported"}]}')


async def test_a_stream_takes_changed_options(empty_bus):
    for most in (5, 1):
        await empty_bus.declare_stream("THINGS", "things.>", max_msgs_per_subject=most)
        assert (await empty_bus.stream_info("THINGS")).config.max_msgs_per_subject == most
