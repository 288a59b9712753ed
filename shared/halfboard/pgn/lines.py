"""From a file's bytes to its lines, whatever packed and encoded them."""

import bz2
import codecs
import gzip
import io
import re
import sys
import zlib
from collections.abc import Iterator
from typing import BinaryIO, cast

from halfboard.pgn.game import PgnFault

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

MAX_PIECE = 1024 * 1024
"""A longer line is handed over in pieces, to keep memory flat."""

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
_BYTE_ORDER_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_WINDOWS_1252 = {
    byte: bytes([byte]).decode("cp1252", "ignore") or chr(byte) for byte in range(0x80, 0xA0)
}
DAMAGE = (EOFError, OSError, zlib.error, zstd.ZstdError)


def unpacked(file: BinaryIO) -> BinaryIO:
    """Return the file's content, which raises one of `DAMAGE` where its packing is broken."""
    head, file = _peek(file)
    if head.startswith(b"\x1f\x8b"):
        return cast(BinaryIO, gzip.GzipFile(fileobj=file))
    if _ZSTD.match(head):
        return cast(BinaryIO, zstd.ZstdFile(file))
    return cast(BinaryIO, bz2.BZ2File(file)) if re.match(rb"BZh\d1AY", head) else file


def read_lines(file: BinaryIO) -> Iterator[tuple[int, str]]:
    """Yield each line with its number. Raises `PgnFault` where the file stops making sense."""
    try:
        head, content = _peek(unpacked(file))
        for magic, kind in _OTHER_FORMATS.items():
            if head.startswith(magic):
                raise PgnFault(f"This is {kind}. Give the PGN as plain text, gzip or zstd.")
        wide = _wide_encoding(head)
        for number, piece in _pieces(io.TextIOWrapper(content, wide or "latin-1")):
            yield number, piece if wide or piece.isascii() else _redecoded(piece)
    except (*DAMAGE, UnicodeError) as error:
        raise PgnFault(f"The file is damaged or cut short ({error}).") from error


def _pieces(text: io.TextIOWrapper) -> Iterator[tuple[int, str]]:
    number, rest = 1, ""
    while piece := rest + text.readline(MAX_PIECE - len(rest)):
        rest = ""
        if len(piece) == MAX_PIECE and not piece.endswith("\n"):
            cut = next((at for mark in ("[Event ", " ") if (at := piece.rfind(mark)) > 0), None)
            piece, rest = (piece[:cut], piece[cut:]) if cut else (piece, "")
        yield number, piece
        number += piece.endswith("\n")


def _wide_encoding(head: bytes) -> str | None:
    for mark, encoding in _BYTE_ORDER_MARKS.items():
        if head.startswith(mark):
            return encoding
    # With no mark, UTF-16 shows as a zero beside each Latin letter.
    for encoding, high_bytes in (("utf-16-le", head[1::2]), ("utf-16-be", head[::2])):
        if high_bytes.count(0) > len(high_bytes) / 2:
            return encoding
    return None


def _redecoded(latin_1: str) -> str:
    """Decide line by line, since collections are joined from files of both kinds."""
    try:
        return latin_1.encode("latin-1").decode()
    except UnicodeDecodeError:
        return latin_1.translate(_WINDOWS_1252)


def _peek(file: BinaryIO) -> tuple[bytes, BinaryIO]:
    head = file.read(_SNIFFED)
    return head, io.BufferedReader(_Rewound(head, file))


class _Rewound(io.RawIOBase):
    """A stream with its first bytes put back, for pipes, which cannot seek."""

    def __init__(self, head: bytes, file: BinaryIO) -> None:
        self._head = io.BytesIO(head)
        # `read1` hands over what it has before it comes to any damage.
        self._read = getattr(file, "read1", file.read)

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: memoryview) -> int:  # type: ignore[override]
        data = self._head.read(len(buffer)) or self._read(len(buffer))
        buffer[: len(data)] = data
        return len(data)
