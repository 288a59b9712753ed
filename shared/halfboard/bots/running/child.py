"""The program that a `BotProcess` runs. It reads pickled calls and writes pickled results."""

import os
import pickle
import signal
import struct
import sys
import threading
import time
import traceback
from contextlib import suppress
from pathlib import Path

from halfboard.runtime.errors import OperatorError

SIZE = struct.Struct("!I")


def set_module_path(path: list[str]) -> None:
    """Find modules where the parent does."""
    sys.path[:] = path


def _serve(niceness: int) -> None:
    # Ctrl-C reaches the whole process group, but only the parent should act on it.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, args=(os.getppid(),), daemon=True).start()
    # Move the pipes off stdin and stdout, so that a bot's `print` cannot corrupt them.
    requests, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    os.nice(niceness)
    while True:
        function, arguments = pickle.load(requests)
        try:
            answer = pickle.dumps((None, function(*arguments)))
        except BaseException as error:  # noqa: BLE001
            answer = pickle.dumps((_describe(error), None))
        answers.write(SIZE.pack(len(answer)) + answer)
        answers.flush()


def _end_with_parent(parent: int) -> None:
    """Exit when the parent does. A process that is stuck in a call would miss the closed pipe."""
    while os.getppid() == parent:
        time.sleep(0.5)
    os._exit(1)


def _describe(error: BaseException) -> str:
    message = " ".join(str(error).split())
    if isinstance(error, OperatorError):
        return message
    place = traceback.extract_tb(error.__traceback__)[-1]
    return f"{type(error).__name__} at {Path(place.filename).name}:{place.lineno}: {message}"


if __name__ == "__main__":
    with suppress(EOFError, BrokenPipeError):
        _serve(int(sys.argv[1]))
    os._exit(0)  # without waiting for threads that a bot began
