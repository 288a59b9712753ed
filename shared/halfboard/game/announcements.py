"""What the moderator says about each event. None of it names a square or a piece."""

from msgspec import Struct

from halfboard.game.events import Attempted, Ended, Moved
from halfboard.rules.terms import DRAW, Audience, Color, Reason, Special, opponent

_NAMES: dict[Color, str] = {"w": "white", "b": "black"}
_SPECIAL_MOVES: dict[Special, str] = {
    "en_passant": "moved_captured_ep",
    "kingside": "castled_kingside",
    "queenside": "castled_queenside",
}
_FORFEITS: dict[Reason, str] = {
    "resignation": "resigned",
    "abandonment": "abandoned",
    "timeout": "out_of_time",
}
_DRAWS: dict[Reason, str] = {
    "agreement": "draw_agreed",
    "stalemate": "draw_stalemate",
    "insufficient": "draw_insufficient",
    "threefold": "draw_threefold",
    "fivefold": "draw_threefold",
    "fifty": "draw_fifty",
    "seventyfive": "draw_fifty",
}


class Said(Struct, frozen=True, gc=False):
    text: str
    by: Color
    ply: int
    audience: Audience = "both"


def announce(event: Attempted | Moved | Ended, ply: int) -> tuple[Said, ...]:
    """Return the calls for an event that came after `ply` moves."""
    if isinstance(event, Attempted):
        return (Said(event.call, event.by, ply, event.audience),)
    texts = _move_texts(event) if isinstance(event, Moved) else _ending_texts(event)
    return tuple([Said(text, event.by, ply) for text in texts])


def _move_texts(move: Moved) -> list[str]:
    mover = _NAMES[move.by]
    plain = "moved_captured" if move.captured else "moved"
    texts = [f"{mover}_{_SPECIAL_MOVES[move.special] if move.special else plain}"]
    if len(move.uci) == len("e7e8q"):
        texts.append(f"{mover}_promoted")
    if move.mate:
        texts.append(f"{mover}_checkmate")
    elif move.check:
        texts.append(f"{_NAMES[opponent(move.by)]}_in_check")
    return texts


def _ending_texts(end: Ended) -> list[str]:
    if end.reason in _FORFEITS:
        forfeit = f"{_NAMES[end.by]}_{_FORFEITS[end.reason]}"
        return [forfeit, "draw_insufficient"] if end.result == DRAW else [forfeit]
    # A mate was called with its move.
    return [_DRAWS[end.reason]] if end.reason in _DRAWS else []
