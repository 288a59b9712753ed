import asyncio
import math

import chess
import pytest

from halfboard.runtime.errors import OperatorError
from halfboard_board.geometry import Geometry
from halfboard_board.machine import grbl
from halfboard_board.machine.faults import MachineFault, Mismatch
from halfboard_board.machine.gantry import Gantry
from halfboard_board.machine.journal import Journal
from halfboard_board.machine.sensors import read_scan, scan_line
from halfboard_board.planning.arrangement import Arrangement
from halfboard_board.planning.piece_identity import track
from halfboard_board.planning.planner import Planner
from testkit.gcode import random_game

GEOMETRY = Geometry()
PLANNER = Planner(GEOMETRY)
START, AFTER_E4 = track(Arrangement.start(), ["e2e4"], GEOMETRY)
PAWN = START.occupants[chess.E2]
FAST_SPEED = 200


@pytest.fixture
async def start_gantry(board, tmp_path):
    started = []

    def start(*, sensors=True, device=board.controller_port.path):
        sensor_device = str(board.sensor_port.path) if sensors else None
        started.append(Gantry(GEOMETRY, Journal(tmp_path / "j.json"), str(device), sensor_device))
        return started[-1]

    yield start
    for gantry in started:
        await gantry.close()


@pytest.fixture
async def gantry(start_gantry):
    started = start_gantry()
    await started.recover()
    return started


async def _set_up(gantry, goal):
    await gantry.run_plan(PLANNER.set_up(gantry.arrangement, goal), goal)


async def _in_mid_carry(gantry, board):
    """Start e2-e4, and return its task with the pawn all but frozen between two squares."""
    board.grbl.speed = 2
    task = asyncio.create_task(_set_up(gantry, AFTER_E4))
    while math.dist(board.surface.positions[PAWN], GEOMETRY.points[chess.E2]) < 5:  # noqa: ASYNC110
        await asyncio.sleep(0)
    board.grbl.speed = 0.2
    return task


@pytest.mark.parametrize("sensors", [True, False])
async def test_the_pieces_follow_a_game(board, start_gantry, sensors):
    gantry = start_gantry(sensors=sensors)
    await gantry.recover()
    plies = track(START, random_game(2, 120), GEOMETRY)
    for goal in (plies[1], plies[-1], plies[40]):
        await _set_up(gantry, goal)
        assert (board.surface.places(), gantry.arrangement) == (goal.places, goal)


@pytest.mark.parametrize(
    ("inject", "cause"),
    [
        (lambda board: board.grbl.alarm(), "limit switch"),
        (lambda board: board.grbl.lose_power(), "restarted"),
        (lambda board: board.surface.lose_grip(), "slipped"),
    ],
    ids=["alarm", "reset", "slip"],
)
async def test_a_piece_lost_on_its_way_is_asked_for(board, gantry, inject, cause):
    task = await _in_mid_carry(gantry, board)
    inject(board)
    board.grbl.speed = FAST_SPEED
    with pytest.raises(OperatorError, match=cause):
        await task
    assert not board.surface.magnet

    with pytest.raises(Mismatch, match="Put the right piece on e4"):
        await gantry.recover()
    board.surface.put(PAWN, GEOMETRY.points[chess.E4])
    await gantry.recover()
    await _set_up(gantry, START)
    assert board.surface.places() == START.places


async def test_a_carry_that_was_stopped_resumes_from_where_it_was(board, gantry):
    task = await _in_mid_carry(gantry, board)
    task.cancel()
    await asyncio.wait([task])
    assert (board.surface.magnet, PAWN in board.surface.places()) == (False, False)

    board.grbl.speed = FAST_SPEED
    await gantry.recover()
    assert board.surface.places() == gantry.arrangement.places == AFTER_E4.places


async def test_a_new_bridge_finishes_what_an_unplugged_one_began(board, gantry, start_gantry):
    task = await _in_mid_carry(gantry, board)
    board.controller_port.unplug()
    with pytest.raises(MachineFault, match="disconnected"):
        await task
    await gantry.close()

    board.controller_port.plug()
    successor = start_gantry()
    recovery = asyncio.create_task(successor.recover())
    while board.surface.magnet:  # noqa: ASYNC110
        await asyncio.sleep(0.01)
    board.grbl.speed = FAST_SPEED
    await recovery
    await _set_up(successor, AFTER_E4)
    assert board.surface.places() == AFTER_E4.places


async def test_a_lost_reply_stops_the_machine_and_loses_nothing(board, gantry):
    board.grbl.replies_to_lose = 1
    with pytest.raises(MachineFault, match="did not answer"):
        await _set_up(gantry, AFTER_E4)
    await gantry.recover()
    await _set_up(gantry, AFTER_E4)
    assert board.surface.places() == AFTER_E4.places


async def test_a_knocked_piece_is_named_and_nothing_moves(board, gantry):
    board.surface.put(START.occupants[chess.D2], GEOMETRY.points[chess.E3])
    with pytest.raises(Mismatch, match=r"Clear e3\. Put the right piece on d2"):
        await _set_up(gantry, AFTER_E4)
    assert "M8" not in board.grbl.received


async def test_with_a_full_disk_the_magnet_never_goes_on(board, gantry, tmp_path):
    (tmp_path / ".j.json.draft").mkdir()
    with pytest.raises(OperatorError, match="Cannot write"):
        await _set_up(gantry, AFTER_E4)
    assert "M8" not in board.grbl.received


async def test_a_corrupt_journal_asks_for_the_start_position(start_gantry, tmp_path):
    (tmp_path / "j.json").write_text('{"format": 1, "pla')
    gantry = start_gantry()
    with pytest.raises(Mismatch, match="new game"):
        await gantry.recover()
    gantry.set_arrangement(START)
    await gantry.recover()


async def test_a_wrong_device_is_named(board, start_gantry, tmp_path, monkeypatch):
    monkeypatch.setattr(grbl, "SLOW_BOOT_SECONDS", 0)
    (tmp_path / "file").touch()
    for device in (tmp_path / "none", tmp_path / "file", board.sensor_port.path):
        with pytest.raises(MachineFault, match=str(device)):
            await start_gantry(sensors=False, device=device).recover()


def test_the_sensor_line():
    line = "HB1 800000000000000000000003*10"
    assert (scan_line([0, 1, 95]), read_scan(line)) == (line, {0, 1, 95})
    assert read_scan(line.replace("3*", "7*")) is None
