"""Finding the system's programs."""

import os
import shutil

from halfboard.runtime.problem import Problem

# Debian installs nats-server and Stockfish where a user's PATH may not reach.
_ALSO_SEARCHED = ("/usr/sbin", "/usr/games")


def find_program(name: str) -> str:
    """Return the path of the program, whose package has the same name, or raise `Problem`."""
    also = os.environ.get("HALFBOARD_PROGRAM_PATH", os.pathsep.join(_ALSO_SEARCHED))
    if found := shutil.which(name) or shutil.which(name, path=also):
        return found
    raise Problem(
        f"{name} is not installed. Run `sudo apt install {name}` or `brew install {name}`."
    )


def at_low_priority(*command: str) -> list[str]:
    """Return the command so that it runs only on what live games leave of the processors."""
    return [shutil.which("nice", path=os.defpath) or "nice", "-n", "19", *command]


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
