"""Finding the system's programs."""

import os
import shutil

from halfboard.runtime.errors import OperatorError

# Debian installs nats-server and Stockfish where a user's PATH may not reach.
_ALSO_SEARCHED = ("/usr/sbin", "/usr/games")


def find_program(name: str) -> str:
    """Return the path of the program, whose package has the same name, or raise `OperatorError`."""
    also = os.environ.get("HALFBOARD_PROGRAM_PATH", os.pathsep.join(_ALSO_SEARCHED))
    if found := shutil.which(name) or shutil.which(name, path=also):
        return found
    raise OperatorError(
        f"{name} is not installed. Run `sudo apt install {name}` or `brew install {name}`."
    )


def at_low_priority(*command: str) -> list[str]:
    """Wrap the command in `nice`, so that it does not take the CPU from live games."""
    return [shutil.which("nice", path=os.defpath) or "nice", "-n", "19", *command]


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
