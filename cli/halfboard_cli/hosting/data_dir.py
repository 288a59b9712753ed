"""Locking a data directory, so that only one server uses it."""

import fcntl
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from halfboard.runtime.errors import OperatorError


class InUse(OperatorError):
    pass


def try_lock(file: IO[str]) -> bool:
    """Lock the file until every process that shares it has closed it or died."""
    try:
        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True


@contextmanager
def claim(directory: Path) -> Iterator[None]:
    """Hold the directory for this process, or raise `OperatorError`."""
    try:
        # Only the owner may read it, because it holds the hidden positions of live games.
        directory.mkdir(mode=0o700, parents=True, exist_ok=True)
        lock = (directory / "serve.lock").open("w")
    except OSError as error:
        raise OperatorError(
            f"Cannot keep data in {directory}: {error.strerror}. Choose another --data-dir."
        ) from error
    with lock:
        if not try_lock(lock):
            raise InUse(
                f"Another Halfboard is using {directory}. Stop it, or choose another --data-dir."
            )
        yield
