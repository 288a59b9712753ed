"""Turning a user's file into text."""

import codecs
from contextlib import suppress

import chardet

from halfboard.refusal import Refusal

# An unrestricted guess is often wrong for a short text, such as one PGN tag.
_ENCODINGS = (
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("cp1252", "cp1251"),
)
# Python has codecs for these too, but no file is saved in them and they can yield invalid text.
_ESCAPES = ("idna", "punycode", "raw-unicode-escape", "unicode-escape", "utf-7")


def read_encoding(name: str) -> str:
    """Return the standard name of the encoding that a user asked for, or raise `Refusal`."""
    with suppress(LookupError, ValueError):
        "".encode(name)
        if (standard := codecs.lookup(name).name) not in _ESCAPES:
            return standard
    raise Refusal("bad_request", f"{name[:40]!r} is not an encoding. Try utf-8, cp1250 or cp1251.")


def encoding_of(content: bytes) -> str:
    """Return the likeliest encoding. chardet names none for bytes that do not look like text."""
    return chardet.detect(content, include_encodings=_ENCODINGS)["encoding"] or "cp1252"


def decode(content: bytes) -> str:
    return content.decode(encoding_of(content), errors="replace")
