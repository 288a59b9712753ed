"""A short run of `bench.hosts`, which needs root."""

import json
import subprocess
import sys
from pathlib import Path

import pytest


@pytest.mark.timeout(1200)
def test_three_machines_keep_every_answer_through_an_upgrade_and_each_kind_of_fault():
    command = sys.executable, "-m", "bench.hosts", "--json", "--seed=1", "--faults=9", "--upgrade"
    run = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, text=True)
    assert run.returncode == 0, run.stderr[-3000:]
    figures = json.loads(run.stdout)
    assert list(figures["faults"].values()) == [1] * 9
    assert figures["answered"] > 1000
    assert [figures[it] for it in ("lost", "doubled", "forks", "shortBackups")] == [0] * 4
