"""Finding the system's programs."""

import os
import re
import shutil
import subprocess
import sysconfig
from collections.abc import Iterator

from halfboard.runtime.errors import OperatorError

OLDEST_NATS = (2, 10)
"""The first that can sync each write to disk before it answers."""
NATS_DOES_NOT_SYNC = (
    "NATS before 2.10 does not sync what it stores, so a power cut would lose answered moves."
)

# `scripts/setup` may put a nats-server beside this Python, and Debian installs it and Stockfish
# where a user's PATH may not reach.
_ALSO_SEARCHED = (sysconfig.get_path("scripts"), "/usr/sbin", "/usr/games")


def find_program(name: str) -> str:
    """Return the path of the program, whose package has the same name, or raise `OperatorError`."""
    for found in _installed(name):
        return found
    raise OperatorError(
        f"{name} is not installed. Run `sudo apt install {name}` or `brew install {name}`."
    )


def find_nats() -> str:
    """Return the path of a nats-server that syncs, or raise `OperatorError`."""
    problem = "nats-server is not installed."
    for found in _installed("nats-server"):
        said = subprocess.run([found, "--version"], capture_output=True, check=False).stdout
        if tuple(map(int, re.findall(rb"\d+", said)[:2])) >= OLDEST_NATS:
            return found
        problem = f"{found} is too old. {NATS_DOES_NOT_SYNC}"
    raise OperatorError(f"{problem} Run `scripts/setup`, or get 2.10 or later from nats.io.")


def _installed(name: str) -> Iterator[str]:
    also = os.environ.get("HALFBOARD_PROGRAM_PATH", os.pathsep.join(_ALSO_SEARCHED))
    for folder in (*os.get_exec_path(), *also.split(os.pathsep)):
        if found := shutil.which(name, path=folder):
            yield found


def at_low_priority(*command: str) -> list[str]:
    """Wrap the command in `nice`, so that it does not take the CPU from live games."""
    return [shutil.which("nice", path=os.defpath) or "nice", "-n", "19", *command]


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
