"""The geometry as a TOML file. Whatever the file leaves out is as on the reference board."""

import codecs
import tomllib
from pathlib import Path

import msgspec

from halfboard.runtime.errors import OperatorError
from halfboard.storage.files import write_atomically
from halfboard_board.geometry import Geometry

MAX_FILE_BYTES = 64 * 1024


def load_geometry(path: Path | None) -> Geometry:
    """Return the file's geometry, or with no path the reference board's. Raises `OperatorError`."""
    if path is None:
        return Geometry()
    with path.open("rb") as file:
        content = file.read(MAX_FILE_BYTES + 1)
    if len(content) > MAX_FILE_BYTES:
        raise OperatorError(f"{path}: a geometry file has at most {MAX_FILE_BYTES:,} bytes.")
    try:
        return msgspec.convert(tomllib.loads(_text(content)), Geometry, strict=False)
    except (tomllib.TOMLDecodeError, msgspec.ValidationError, RecursionError) as error:
        raise OperatorError(f"{path}: {error}.") from None


def save_geometry(geometry: Geometry, path: Path) -> None:
    write_atomically(path, msgspec.toml.encode(geometry))


def _text(content: bytes) -> str:
    is_wide = content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    # Only a comment can rightly hold anything but ASCII, so its encoding does not matter.
    text = content.decode("utf-16" if is_wide else "utf-8-sig", errors="replace")
    return "\n".join(text.replace("\xa0", " ").splitlines())
