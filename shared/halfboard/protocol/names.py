"""Validating a line that someone typed: a name, or a chat message."""

import unicodedata

from halfboard.refusal import Refusal

DEFAULT_NAME = "Guest"
MAX_NAME_LENGTH = 40

_CONTROL_CATEGORIES = ("Cc", "Cs", "Zl", "Zp")
# These would reverse the direction of whatever follows on a page. Copied text often has them.
_DIRECTION_CONTROLS = ("LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI")
_INKLESS_CATEGORIES = ("Cf", "Mn", "Me", "Zs")
# Hangul's fillers and the empty braille cell are letters and a symbol, yet draw nothing.
_BLANKS = "\u115f\u1160\u3164\uffa0\u2800"


def read_name(typed: str | None, default: str = DEFAULT_NAME) -> str:
    """Return the name without the space around it, or raise `Refusal`."""
    name = visible(typed or "")
    if len(name) > MAX_NAME_LENGTH:
        raise Refusal("bad_request", f"A name has at most {MAX_NAME_LENGTH} characters.")
    if has_controls(name):
        raise Refusal("bad_request", "A name cannot hold line breaks or control characters.")
    return name or default


def visible(typed: str) -> str:
    """Return the text stripped and without direction controls, or "" if none of it would show."""
    text = "".join(it for it in typed if unicodedata.bidirectional(it) not in _DIRECTION_CONTROLS)
    return "" if all(map(_is_inkless, text.strip())) else text.strip()


def has_controls(text: str) -> bool:
    return any(unicodedata.category(character) in _CONTROL_CATEGORIES for character in text)


def _is_inkless(character: str) -> bool:
    return character in _BLANKS or unicodedata.category(character) in _INKLESS_CATEGORIES
