"""The geometry as a TOML file. Whatever the file leaves out is as on the reference board."""

import re
import tomllib
from pathlib import Path

import msgspec

from halfboard.runtime.errors import OperatorError
from halfboard.storage.files import write_atomically
from halfboard.text import decode
from halfboard_board.geometry import Geometry

MAX_FILE_BYTES = 64 * 1024

# One comment in another encoding makes a UTF-8 file decode as cp1252 or cp1251, so this also
# matches what a byte order mark and a no-break space then look like.
_ODD_SPACE = re.compile("^(ï»¿|п»ї)|[ÂВ]?\xa0")


def load_geometry(path: Path | None) -> Geometry:
    """Return the file's geometry, or with no path the reference board's. Raises `OperatorError`."""
    if path is None:
        return Geometry()
    with path.open("rb") as file:
        content = file.read(MAX_FILE_BYTES + 1)
    if len(content) > MAX_FILE_BYTES:
        raise OperatorError(f"{path}: a geometry file has at most {MAX_FILE_BYTES:,} bytes.")
    text = _normalise_spaces(decode(content))
    try:
        return msgspec.convert(tomllib.loads(text), Geometry, strict=False)
    except (tomllib.TOMLDecodeError, msgspec.ValidationError, RecursionError) as error:
        raise OperatorError(f"{path}: {error}.") from None


def save_geometry(geometry: Geometry, path: Path) -> None:
    write_atomically(path, msgspec.toml.encode(geometry))


def _normalise_spaces(text: str) -> str:
    """TOML rejects no-break spaces and old Mac line ends, which pasted text often has."""
    return "\n".join(_ODD_SPACE.sub(" ", text).splitlines())
