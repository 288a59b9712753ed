"""What the moderator calls for each event. The `table` ruleset names no square or piece."""

import functools
from collections.abc import Iterator
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from halfboard.game.events import AskedAny, Attempted, Ended, Moved, PawnTriesCounted, TookBack
from halfboard.rules.kriegspiel import Direction
from halfboard.rules.rulesets import Ruleset
from halfboard.rules.types import DRAW, Audience, Color, Reason, Special, opponent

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
    "move_limit": "draw_move_limit",
}


class CallDetails(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """The facts that Kriegspiel rules add to a call."""

    square: str | None = None
    taken: Literal["pawn", "piece"] | None = None
    directions: tuple[Direction, ...] = ()
    count: int | None = None
    squares: tuple[str, ...] = ()


class StoredCall(CallDetails, frozen=True, gc=False):
    text: str
    by: Color
    ply: int
    audience: Audience = "both"


Announced = Attempted | Moved | AskedAny | PawnTriesCounted | TookBack | Ended


def announce(event: Announced, ply: int, rules: Ruleset) -> tuple[StoredCall, ...]:
    """Return the calls for an event that came after `ply` moves."""
    match event:
        case Moved():
            return _shared(tuple(_move_calls(event, ply, rules)))
        case Attempted():
            return (StoredCall(event.call, event.by, ply, event.audience),)
        case AskedAny():
            return (StoredCall("has_any" if event.has_any else "no_any", event.by, ply),)
        case PawnTriesCounted():
            return (_pawn_captures_call(event, ply, rules),)
        case TookBack():
            return (StoredCall(f"{_NAMES[event.by]}_took_back", event.by, ply),)
        case _:
            return tuple(StoredCall(text, event.by, ply) for text in _ending_texts(event))


@functools.lru_cache(maxsize=1 << 14)
def _shared(calls: tuple[StoredCall, ...]) -> tuple[StoredCall, ...]:
    """Return one shared copy of equal calls, which saves memory and speeds up copying."""
    return calls


def _move_calls(move: Moved, ply: int, rules: Ruleset) -> Iterator[StoredCall]:
    mover = _NAMES[move.by]
    is_capture = move.captured and rules.tells_capture
    is_told = rules.tells_en_passant if move.special == "en_passant" else rules.tells_castling
    action = "moved_captured" if is_capture else "moved"
    if move.special and is_told:
        action = _SPECIAL_MOVES[move.special]
    call = StoredCall(f"{mover}_{action}", move.by, ply)
    if is_capture and rules.tells_capture_square:
        # An unannounced en passant is called like any capture: on the square of the lost pawn.
        rank = move.uci[1 if move.special == "en_passant" and not is_told else 3]
        call = replace(call, square=move.uci[2] + rank)
    if is_capture and rules.tells_of_victim == "pawn_or_piece":
        call = replace(call, taken="pawn" if move.captured == "p" else "piece")
    yield call

    if len(move.uci) == len("e7e8q") and rules.tells_promotion:
        yield StoredCall(f"{mover}_promoted", move.by, ply)
    if move.mate:
        yield StoredCall(f"{mover}_checkmate", move.by, ply)
    elif move.check:
        yield StoredCall(
            f"{_NAMES[opponent(move.by)]}_in_check", move.by, ply, directions=move.directions
        )


def _pawn_captures_call(event: PawnTriesCounted, ply: int, rules: Ruleset) -> StoredCall:
    if rules.pawn_captures == "whether":
        return StoredCall("has_any", event.color, ply)
    count = event.count if rules.pawn_captures == "count" else None
    return StoredCall("pawn_tries", event.color, ply, count=count, squares=event.squares)


def _ending_texts(end: Ended) -> list[str]:
    if end.reason == "king_captured":
        return [f"{_NAMES[end.by]}_captured_king"]
    if end.reason == "stalemate" and end.result != DRAW:
        return [f"{_NAMES[opponent(end.by)]}_stalemated"]
    if end.reason in _FORFEITS:
        forfeit = f"{_NAMES[end.by]}_{_FORFEITS[end.reason]}"
        return [forfeit, "draw_insufficient"] if end.result == DRAW else [forfeit]
    # Checkmate has no call here, because it was called together with the move.
    return [_DRAWS[end.reason]] if end.reason in _DRAWS else []
