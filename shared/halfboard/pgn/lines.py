"""Reading a file's text line by line."""

import io
from collections.abc import Iterator
from typing import BinaryIO

from halfboard.pgn.game import PgnFault
from halfboard.pgn.unpacking import DAMAGE, peek
from halfboard.text import decode, encoding_of

MAX_PIECE = 1024 * 1024
"""A longer line is yielded in pieces, so that memory stays bounded."""

_OTHER_FORMATS = {
    b"PK\x03\x04": "a zip file inside another archive",
    b"7z\xbc\xaf": "a 7z archive",
    b"Rar!\x1a": "a RAR archive",
    b"\xfd7zXZ": "an xz archive",
    b"%PDF-": "a PDF",
    b"{\\rtf": "rich text",
}


def read_lines(file: BinaryIO, encoding: str | None) -> Iterator[tuple[int, str]]:
    """Yield each line with its number. Raises `PgnFault` for a damaged file or another format."""
    try:
        head, file = peek(file)
        for magic, kind in _OTHER_FORMATS.items():
            if head.startswith(magic):
                raise PgnFault(f"This is {kind}. Give the PGN as plain text, zip, gzip or zstd.")
        if encoding:
            yield from _pieces(io.TextIOWrapper(file, encoding))
        else:
            yield from _decoded_lines(file, encoding_of(head))
    except (*DAMAGE, UnicodeError) as error:
        if encoding and isinstance(error, UnicodeError):
            raise PgnFault(
                f"The file is not in {encoding}. Name another encoding, or none."
            ) from error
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
