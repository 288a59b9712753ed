"""What the moderator says about each event. At the table, none of it names a square or a piece."""

import functools
from collections.abc import Iterator

from msgspec.structs import replace

from halfboard.game.events import AskedAny, Attempted, Ended, Moved, PawnTriesCounted
from halfboard.protocol.frames import Told
from halfboard.rules.rulesets import Ruleset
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


class Said(Told, frozen=True, gc=False):
    text: str
    by: Color
    ply: int
    audience: Audience = "both"


Announced = Attempted | Moved | AskedAny | PawnTriesCounted | Ended


def announce(event: Announced, ply: int, rules: Ruleset) -> tuple[Said, ...]:
    """Return the calls for an event that came after `ply` moves."""
    match event:
        case Moved():
            return _shared(tuple(_move_calls(event, ply, rules)))
        case Attempted():
            return (Said(event.call, event.by, ply, event.audience),)
        case AskedAny():
            return (Said("has_any" if event.has_any else "no_any", event.by, ply),)
        case PawnTriesCounted():
            return (Said("pawn_tries", event.color, ply, count=event.count),)
        case _:
            return tuple(Said(text, event.by, ply) for text in _ending_texts(event))


@functools.lru_cache(maxsize=1 << 14)
def _shared(calls: tuple[Said, ...]) -> tuple[Said, ...]:
    """Games repeat each other's calls, and a long history of shared ones is quick to copy."""
    return calls


def _move_calls(move: Moved, ply: int, rules: Ruleset) -> Iterator[Said]:
    mover = _NAMES[move.by]
    deed = "moved_captured" if move.captured else "moved"
    if move.special and rules.tells_special_moves:
        deed = _SPECIAL_MOVES[move.special]
    said = Said(f"{mover}_{deed}", move.by, ply)
    if move.captured and rules.tells_capture_square:
        victims_rank = move.uci[1 if move.special == "en_passant" else 3]
        said = replace(said, square=move.uci[2] + victims_rank)
    if move.captured and rules.tells_of_victim == "pawn_or_piece":
        said = replace(said, taken="pawn" if move.captured == "p" else "piece")
    yield said

    if len(move.uci) == len("e7e8q") and rules.tells_special_moves:
        yield Said(f"{mover}_promoted", move.by, ply)
    if move.mate:
        yield Said(f"{mover}_checkmate", move.by, ply)
    elif move.check:
        yield Said(
            f"{_NAMES[opponent(move.by)]}_in_check", move.by, ply, directions=move.directions
        )


def _ending_texts(end: Ended) -> list[str]:
    if end.reason in _FORFEITS:
        forfeit = f"{_NAMES[end.by]}_{_FORFEITS[end.reason]}"
        return [forfeit, "draw_insufficient"] if end.result == DRAW else [forfeit]
    # A mate was called with its move.
    return [_DRAWS[end.reason]] if end.reason in _DRAWS else []
