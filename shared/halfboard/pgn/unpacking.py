"""Getting at the text in a compressed file or a zip."""

import bz2
import gzip
import io
import lzma
import re
import shutil
import sys
import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from typing import BinaryIO, cast

from halfboard.pgn.game import PgnFault, quoted

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

MAX_ZIPPED_FILES = 5000
DAMAGE = (EOFError, OSError, lzma.LZMAError, zipfile.BadZipFile, zlib.error, zstd.ZstdError)

_PEEKED_BYTES = 64
# Lichess's dumps begin with one of zstd's skippable frames.
_ZSTD = re.compile(rb"\x28\xb5\x2f\xfd|[\x50-\x5f]\x2a\x4d\x18")


def unpacked_files(file: BinaryIO) -> Iterator[tuple[str, BinaryIO]]:
    """Yield the quoted name and content of each PGN file in a zip; else one file with no name.

    Raises `PgnFault` for a zip that cannot be opened. Reading corrupt content raises `DAMAGE`.
    """
    head, file = peek(file)
    if head.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        yield from _zipped_files(file)
    elif head.startswith(b"\x1f\x8b"):
        yield "", cast(BinaryIO, gzip.GzipFile(fileobj=file))
    elif _ZSTD.match(head):
        yield "", cast(BinaryIO, zstd.ZstdFile(file))
    else:
        yield "", cast(BinaryIO, bz2.BZ2File(file)) if re.match(rb"BZh\d1AY", head) else file


def _zipped_files(file: BinaryIO) -> Iterator[tuple[str, BinaryIO]]:
    # A zip's index is at its end, and a pipe cannot seek there.
    with tempfile.TemporaryFile() as copy:
        shutil.copyfileobj(file, copy)
        try:
            with zipfile.ZipFile(copy) as archive:
                for member in _pgn_members(archive):
                    with archive.open(member) as content:
                        yield quoted(member.filename), cast(BinaryIO, content)
        except (*DAMAGE, RuntimeError, ValueError) as error:
            raise PgnFault(f"The zip file cannot be opened ({error}).") from error


def _pgn_members(archive: zipfile.ZipFile) -> list[zipfile.ZipInfo]:
    # macOS adds a `._NAME` of its own for each file.
    files = [it for it in archive.infolist() if not it.filename.rpartition("/")[2].startswith("._")]
    # Beside PGN files, a JSON file is more likely a manifest than a game.
    members = _ending_in(".pgn", files) or _ending_in(".json", files)
    if not members:
        raise PgnFault("This zip file or office document holds no file named *.pgn or *.json.")
    if len(members) > MAX_ZIPPED_FILES:
        raise PgnFault(f"A zip file may hold at most {MAX_ZIPPED_FILES:,} PGN files.")
    if any(member.flag_bits & 1 for member in members):
        raise PgnFault("This zip file needs a password. Unpack it first.")
    return members


def _ending_in(suffix: str, files: list[zipfile.ZipInfo]) -> list[zipfile.ZipInfo]:
    return [file for file in files if file.filename.lower().endswith(suffix)]


def peek(file: BinaryIO) -> tuple[bytes, BinaryIO]:
    """Return the first bytes, and a stream that still begins with them."""
    head = file.read(_PEEKED_BYTES)
    return head, io.BufferedReader(_Rewound(head, file))


class _Rewound(io.RawIOBase):
    """A stream with its first bytes put back, for pipes, which cannot seek."""

    def __init__(self, head: bytes, file: BinaryIO) -> None:
        self._head = io.BytesIO(head)
        # `read1` returns the data before a corrupt part, where `read` would raise and lose it.
        self._read = getattr(file, "read1", file.read)

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: memoryview) -> int:  # type: ignore[override]
        data = self._head.read(len(buffer)) or self._read(len(buffer))
        buffer[: len(data)] = data
        return len(data)
