"""When a machine throws its copy of the log away, and when it must not."""

import runpy
from pathlib import Path

import pytest

_guard = runpy.run_path(str(Path(__file__).parents[3] / "deploy/three-hosts/guard_nats.py"))
judge, Replicas = _guard["judge"], _guard["Replicas"]

SILENT = Replicas("timed out", {})


def holding(last, removed):
    return Replicas("", {"GAMES_0": [last, removed], "PULSE": [90, 89]})


@pytest.mark.parametrize(
    ("own", "peers", "verdict"),
    [
        (holding(100, 5), [holding(100, 5), holding(104, 5)], "whole"),
        (holding(100, 5), [holding(100, 9), holding(100, 9)], "whole"),
        (holding(100, 5), [holding(100, 5), SILENT], "whole"),
        (holding(100, 5), [holding(100, 5), holding(100, 0)], "whole"),
        (holding(100, 40), [holding(100, 5), holding(120, 5)], "damaged"),
        (holding(100, 40), [holding(100, 5), SILENT], "unknown"),
        (holding(100, 40), [holding(60, 5), holding(60, 5)], "whole"),
        (holding(100, 5), [SILENT, SILENT], "unknown"),
        (Replicas("raft: snapshot corrupt", {}), [holding(1, 0), holding(1, 0)], "damaged"),
        (Replicas("raft: snapshot corrupt", {}), [holding(1, 0), SILENT], "unknown"),
        (Replicas("still recovering", {}), [holding(1, 0), holding(1, 0)], "unknown"),
    ],
)
def test_only_two_healthy_peers_that_hold_more_outvote_a_replica(own, peers, verdict):
    assert judge(own, peers) == verdict
