"""Turning a user's file into text."""

import chardet

# An unrestricted guess is often wrong for a short text, such as one PGN tag.
_ENCODINGS = (
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("cp1252", "cp1251"),
)


def encoding_of(content: bytes) -> str:
    """Return the likeliest encoding. chardet names none for bytes that do not look like text."""
    return chardet.detect(content, include_encodings=_ENCODINGS)["encoding"] or "cp1252"


def decode(content: bytes) -> str:
    return content.decode(encoding_of(content), errors="replace")
