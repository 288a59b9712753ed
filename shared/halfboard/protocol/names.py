"""Validating the names of players, tokens and boards."""

import unicodedata

from halfboard.refusal import Refusal

DEFAULT_NAME = "Guest"
MAX_NAME_LENGTH = 40

_CONTROL_CATEGORIES = ("Cc", "Cs", "Zl", "Zp")
# These would reverse the direction of whatever text follows the name on a page.
_DIRECTION_CONTROLS = ("LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI")


def read_name(typed: str | None, default: str = DEFAULT_NAME) -> str:
    """Return the name without the space around it, or raise `Refusal`."""
    name = (typed or "").strip()
    if len(name) > MAX_NAME_LENGTH:
        raise Refusal("bad_request", f"A name has at most {MAX_NAME_LENGTH} characters.")
    if has_controls(name):
        raise Refusal("bad_request", "A name cannot hold line breaks or control characters.")
    return name or default


def has_controls(text: str) -> bool:
    return any(map(_is_control, text))


def _is_control(character: str) -> bool:
    return (
        unicodedata.category(character) in _CONTROL_CATEGORIES
        or unicodedata.bidirectional(character) in _DIRECTION_CONTROLS
    )
