"""Which variants the board can play."""

from halfboard.refusal import Refusal
from halfboard.rules.variant import Variant


def require_playable(variant: Variant) -> None:
    """Pieces that come and go with the fog would keep the board moving for most of the game."""
    if not variant.has_check:
        raise Refusal("bad_request", "The board cannot play Fog of War. Play it in a browser.")
