"""Opening a log that an earlier or a later release wrote."""

import asyncio
import itertools
import json

import pytest

from halfboard.bus import lease, log_stream
from halfboard.bus.log import GameLog
from halfboard.bus.log_stream import NewerLog, address, decode_entry
from halfboard.game.evolve import replay
from halfboard.game.ids import new_id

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
async def old_game(bus):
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
    game = replay(await (await GameLog.open(bus)).entries(game_id))
    assert (game.moves, game.seats["w"].has_account, game.seats["b"].name) == (
        ("a1a2",),
        True,
        "Casual",
    )
    assert await bus.last("RESULTS", f"results.{game_id}")
    assert await bus.stream_info("GAMES_COPY") is None
    assert [f for f in directory.rglob("*.blk") if NAME.encode() in f.read_bytes()] == []


async def test_services_that_start_together_upgrade_it_once(bus, old_game, tmp_path):
    await asyncio.gather(*(GameLog.open(bus) for _ in range(3)))
    await assert_upgraded(bus, old_game, tmp_path)
    assert (await bus.stream_info("GAMES")).state.messages == 2


@pytest.mark.parametrize("step", range(9))
async def test_an_upgrade_that_is_killed_goes_on_next_time(
    bus, old_game, tmp_path, monkeypatch, step
):
    steps = itertools.count()

    def dying(work):
        async def run(*arguments, **options):
            await work(*arguments, **options)
            if arguments[0] != lease.STREAM and next(steps) == step:
                raise SystemError

        return run

    with monkeypatch.context() as patch, pytest.raises(SystemError):  # noqa: PT012
        patch.setattr(bus, "delete_stream", dying(bus.delete_stream))
        patch.setattr(bus, "declare_stream", dying(bus.declare_stream))
        patch.setattr(log_stream, "store_in_order", dying(log_stream.store_in_order))
        await GameLog.open(bus)
    await bus.delete_stream(lease.STREAM)  # as if the lease had run out
    await assert_upgraded(bus, old_game, tmp_path)


async def test_a_log_of_format_2_is_only_marked_as_todays(bus):
    game = new_id()
    await bus.declare_stream("GAMES", "game.>", description="format 2")
    stored = next(old_entries(game)).replace(b'"format": 1', b'"format": 2')
    await bus.store(f"game.{address(game)}", stored, after=None)
    await GameLog.open(bus)
    assert (await bus.stream_info("GAMES")).config.description == "format 3"
    assert (await bus.last("GAMES", f"game.{address(game)}")).data == stored


async def test_a_later_releases_log_is_refused_and_left_alone(bus):
    await bus.declare_stream("GAMES", "game.>", description="format 4")
    with pytest.raises(NewerLog):
        await GameLog.open(bus)
    assert (await bus.stream_info("GAMES")).config.description == "format 4"


def test_a_later_entry_is_refused_as_that_whatever_its_shape():
    with pytest.raises(NewerLog):
        decode_entry(b'{"format": 4, "events": [{"type": "Teleported"}]}')


async def test_a_stream_takes_changed_options(bus):
    for most in (5, 1):
        await bus.declare_stream("THINGS", "things.>", max_msgs_per_subject=most)
        assert (await bus.stream_info("THINGS")).config.max_msgs_per_subject == most
