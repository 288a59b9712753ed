"""The board's JSON files. Each has a format number and is written atomically."""

import codecs
from pathlib import Path
from typing import TypeVar

import msgspec

from halfboard.refusal import Refusal
from halfboard.runtime.errors import OperatorError
from halfboard.storage.files import write_atomically

FORMAT = 1
MAX_FILE_BYTES = 16 * 1024 * 1024

Shape = TypeVar("Shape")


class _FormatHeader(msgspec.Struct):
    format: int


def read_file(path: Path, shape: type[Shape]) -> Shape:
    """Raises `OperatorError`, and leaves the file as it is."""
    try:
        with path.open("rb") as file:
            content = file.read(MAX_FILE_BYTES + 1).removeprefix(codecs.BOM_UTF8)
        if len(content) > MAX_FILE_BYTES:
            raise ValueError(f"it has over {MAX_FILE_BYTES:,} bytes")
        if msgspec.json.decode(content, type=_FormatHeader).format != FORMAT:
            raise ValueError("it is from a later Halfboard")
        return msgspec.json.decode(content, type=shape)
    except (OSError, ValueError, RecursionError) as error:
        raise unreadable(path, error) from error


def unreadable(path: Path, cause: Exception) -> OperatorError:
    reason = str(getattr(cause, "strerror", cause)).rstrip(".")
    return OperatorError(f"Cannot read {path}: {reason}. Restore or delete it.")


def write_file(path: Path, content: msgspec.Struct) -> None:
    """Raises `Refusal` if the file cannot be written."""
    try:
        write_atomically(path, msgspec.json.encode(content))
    except OperatorError as problem:
        raise Refusal("not_stored", str(problem)) from problem
