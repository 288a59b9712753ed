"""Writing a file so that a crash or a full disk leaves the old one or the new, never a part."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from halfboard.runtime.errors import OperatorError


def write_atomically(path: Path, content: bytes) -> None:
    """Return once the content is on disk, or raise `OperatorError`."""
    with replacing(path) as file:
        file.write(content)


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """Yield a file that takes the path's place once it is whole. Only its owner can read it."""
    if path.is_dir():
        raise OperatorError(f"Cannot write {path}: it is a folder. Name a file.")
    draft = path.with_name(f".{path.name}.draft")
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with open(draft, "wb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
        directory = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(directory)
        finally:
            os.close(directory)
    except OSError as error:
        raise OperatorError(
            f"Cannot write {path}: {error.strerror}. Check the disk's space and permissions."
        ) from error
    finally:
        with suppress(OSError):
            draft.unlink()
