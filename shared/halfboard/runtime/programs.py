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
