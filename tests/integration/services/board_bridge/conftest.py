import pytest

from halfboard_board.machine import grbl
from halfboard_board.planning.arrangement import Arrangement
from halfboard_board.simulator.board import SimulatedBoard
from testkit.bridge import FAST_SPEED, GEOMETRY, running_bridge


@pytest.fixture
async def board(tmp_path, monkeypatch):
    monkeypatch.setattr(grbl, "PATIENCE_SECONDS", 1)
    monkeypatch.setattr(grbl, "BOOT_SECONDS", 0)
    simulated = SimulatedBoard(GEOMETRY, Arrangement.start(), tmp_path, speed=FAST_SPEED)
    async with simulated.running():
        yield simulated
    assert simulated.grbl.failures == []
    assert "$X" not in simulated.grbl.received


@pytest.fixture
async def person(board, tmp_path):
    async with running_bridge(board, tmp_path / "bridge") as person_at_board:
        yield person_at_board
