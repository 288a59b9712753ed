"""Reading a file's lines, whatever its compression and encoding."""

import bz2
import gzip
import io
import re
import sys
import zlib
from collections.abc import Iterator
from typing import BinaryIO, cast

from halfboard.pgn.game import PgnFault
from halfboard.text import decode, encoding_of

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

MAX_PIECE = 1024 * 1024
"""A longer line is yielded in pieces, so that memory stays bounded."""

_SNIFFED = 64
# Lichess's dumps begin with one of zstd's skippable frames.
_ZSTD = re.compile(rb"\x28\xb5\x2f\xfd|[\x50-\x5f]\x2a\x4d\x18")
_OTHER_FORMATS = {
    b"PK\x03\x04": "a zip archive or an office document",
    b"7z\xbc\xaf": "a 7z archive",
    b"Rar!\x1a": "a RAR archive",
    b"\xfd7zXZ": "an xz archive",
    b"%PDF-": "a PDF",
    b"{\\rtf": "rich text",
}
DAMAGE = (EOFError, OSError, zlib.error, zstd.ZstdError)


def unpacked(file: BinaryIO) -> BinaryIO:
    """Return the decompressed content. Reading it raises one of `DAMAGE` if it is corrupt."""
    head, file = _peek(file)
    if head.startswith(b"\x1f\x8b"):
        return cast(BinaryIO, gzip.GzipFile(fileobj=file))
    if _ZSTD.match(head):
        return cast(BinaryIO, zstd.ZstdFile(file))
    return cast(BinaryIO, bz2.BZ2File(file)) if re.match(rb"BZh\d1AY", head) else file


def read_lines(file: BinaryIO) -> Iterator[tuple[int, str]]:
    """Yield each line with its number. Raises `PgnFault` for a damaged file or another format."""
    try:
        head, content = _peek(unpacked(file))
        for magic, kind in _OTHER_FORMATS.items():
            if head.startswith(magic):
                raise PgnFault(f"This is {kind}. Give the PGN as plain text, gzip or zstd.")
        yield from _decoded_lines(content, encoding_of(head))
    except (*DAMAGE, UnicodeError) as error:
        raise PgnFault(f"The file is damaged or cut short ({error}).") from error


def _decoded_lines(content: BinaryIO, encoding: str) -> Iterator[tuple[int, str]]:
    if encoding.lower().startswith(("utf-16", "utf-32")):
        return _pieces(io.TextIOWrapper(content, encoding))
    # Collections are joined from files in different encodings, so each line is decoded by itself.
    # Latin-1 only carries the bytes through the splitting.
    lines = _pieces(io.TextIOWrapper(content, "latin-1"))
    return ((n, line if line.isascii() else decode(line.encode("latin-1"))) for n, line in lines)


def _pieces(text: io.TextIOWrapper) -> Iterator[tuple[int, str]]:
    number, rest = 1, ""
    while piece := rest + text.readline(MAX_PIECE - len(rest)):
        rest = ""
        if len(piece) == MAX_PIECE and not piece.endswith("\n"):
            cut = next((at for mark in ("[Event ", " ") if (at := piece.rfind(mark)) > 0), None)
            piece, rest = (piece[:cut], piece[cut:]) if cut else (piece, "")
        yield number, piece
        number += piece.endswith("\n")


def _peek(file: BinaryIO) -> tuple[bytes, BinaryIO]:
    head = file.read(_SNIFFED)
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
