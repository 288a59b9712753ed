"""A player's frame and the latest calls, as a stack of named 8 by 8 planes."""

from collections.abc import Iterable, Iterator

import chess
import numpy as np
from numpy.typing import NDArray

from halfboard.environment.actions import as_seen_by
from halfboard.protocol.frames import Announcement, Frame
from halfboard.rules.types import Color, side
from halfboard.views.board import visible_board

MAX_COUNT = 127
TURNS = ("this_turn", "last_turn", "turn_before")

# Written out, so that a new call or direction elsewhere cannot shift a trained policy's input.
_PIECES = ("p", "n", "b", "r", "q", "k")
_CALLS = (
    *("captured", "capture_square", "taken_pawn", "taken_piece", "en_passant", "promoted"),
    *("castled_kingside", "castled_queenside"),
    *("check", "check_rank", "check_file", "check_long_diagonal", "check_short_diagonal"),
    *("check_knight", "illegal_move", "wont_help", "has_any", "no_any"),
    *("pawn_tries", "pawn_try_squares"),
)
PLANES = (
    *(f"{whose}_{piece}" for whose in ("own", "their") for piece in _PIECES),
    *("visible", "en_passant", "touched", "moved_from", "moved_to", "failed_from", "failed_to"),
    *("black", "to_move", "in_check", "may_castle_kingside", "may_castle_queenside"),
    *("can_ask_any", "must_capture_with_pawn", "cannot_capture_with_pawn"),
    *(f"took_{victim}" for victim in (*_PIECES[:-1], "piece", "any")),
    *(f"lost_{victim}" for victim in _PIECES[:-1]),
    *(f"{turn}_{call}" for turn in TURNS for call in _CALLS),
)
_PLANE_NUMBERS = {name: number for number, name in enumerate(PLANES)}

Mark = tuple[str, str | int]
"""A plane, and either one square to add 1 to, or a number to add to every square."""


def planes_of(frame: Frame, you: Color, calls: Iterable[Announcement]) -> NDArray[np.int8]:
    """Return an array of rank, file and plane. `calls` are those of the last three turns."""
    marks = [*_of_board(frame, you), *_of_state(frame, you)]
    for call in calls:
        turn = TURNS[frame.view.ply - call.ply]
        marks += ((f"{turn}_{name}", value) for name, value in _of_call(call))
    counts = np.zeros((len(chess.SQUARES), len(PLANES)), np.int32)
    for name, value in marks:
        if isinstance(value, str):
            counts[as_seen_by(you, chess.parse_square(value)), _PLANE_NUMBERS[name]] += 1
        elif value:
            counts[:, _PLANE_NUMBERS[name]] += value
    return counts.clip(max=MAX_COUNT).astype(np.int8).reshape(8, 8, -1)


def _of_board(frame: Frame, you: Color) -> Iterator[Mark]:
    board, seen = visible_board(frame), frame.view
    for square, piece in board.piece_map().items():
        whose = "own" if piece.color == side(you) else "their"
        yield f"{whose}_{piece.symbol().lower()}", chess.square_name(square)
    yield from (("visible", square) for square in seen.visible or ())
    yield "en_passant", seen.en_passant or 0
    yield "touched", frame.touched or 0
    if seen.last_move:
        yield "moved_from", seen.last_move[:2]
        yield "moved_to", seen.last_move[2:4]
    for tried in frame.failed_tries:
        yield "failed_from", tried[:2]
        yield "failed_to", tried[2:4]
    yield "may_castle_kingside", board.has_kingside_castling_rights(side(you))
    yield "may_castle_queenside", board.has_queenside_castling_rights(side(you))


def _of_state(frame: Frame, you: Color) -> Iterator[Mark]:
    is_to_move = frame.view.to_move == you
    yield "black", you == "b"
    yield "to_move", is_to_move
    yield "in_check", is_to_move and frame.view.check
    yield "can_ask_any", frame.can_ask_any
    yield "must_capture_with_pawn", frame.must_capture_with_pawn
    yield "cannot_capture_with_pawn", frame.cannot_capture_with_pawn
    for verb, tally in (("took", frame.captures.by_you), ("lost", frame.captures.by_opponent)):
        yield from ((f"{verb}_{victim}", n) for victim, n in tally.items() if victim != "k")


def _of_call(call: Announcement) -> Iterator[Mark]:
    match call.text.removeprefix("white_").removeprefix("black_"):
        case "moved_captured" | "moved_captured_ep" as text:
            yield "captured", 1
            yield "capture_square", call.square or 0
            yield "en_passant", text.endswith("_ep")
            if call.taken:
                yield f"taken_{call.taken}", 1
        case "in_check":
            yield "check", 1
            yield from ((f"check_{direction}", 1) for direction in call.directions)
        case "pawn_tries":
            yield "has_any", 1
            yield "pawn_tries", call.count or 0
            yield from (("pawn_try_squares", square) for square in call.squares)
        case text if text in _CALLS:
            yield text, 1
