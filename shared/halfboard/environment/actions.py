"""Numbering the tries as AlphaZero does: 73 for each square, with the board turned for Black."""

import chess

from halfboard.bots.bot import ASK_ANY, Choice
from halfboard.bots.from_frame import tries
from halfboard.protocol.frames import Frame
from halfboard.rules.kriegspiel import is_pawn_capture
from halfboard.rules.types import Color
from halfboard.views.board import visible_board

_LINES = ((0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1))
_JUMPS = ((1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2))
_UNDERPROMOTIONS = (chess.KNIGHT, chess.BISHOP, chess.ROOK)
_STEPS = (
    *((files * n, ranks * n, None) for files, ranks in _LINES for n in range(1, 8)),
    *((files, ranks, None) for files, ranks in _JUMPS),
    *((files, 1, piece) for files in (-1, 0, 1) for piece in _UNDERPROMOTIONS),
)
_STEP_NUMBERS = {step: number for number, step in enumerate(_STEPS)}

ASK_ANY_ACTION = len(chess.SQUARES) * len(_STEPS)
ACTION_COUNT = ASK_ANY_ACTION + 1


def as_seen_by(color: Color, square: chess.Square) -> chess.Square:
    """Mirror the ranks for Black, so that one policy can play both sides."""
    return square if color == "w" else chess.square_mirror(square)


def action_of(move: chess.Move, color: Color) -> int:
    """Return the number of that side's try. Raises `ValueError` if no piece moves so."""
    source, target = as_seen_by(color, move.from_square), as_seen_by(color, move.to_square)
    step = (
        chess.square_file(target) - chess.square_file(source),
        chess.square_rank(target) - chess.square_rank(source),
        None if move.promotion == chess.QUEEN else move.promotion,
    )
    if step not in _STEP_NUMBERS:
        raise ValueError(f"No piece can move {move}.")
    return source * len(_STEPS) + _STEP_NUMBERS[step]


def open_actions(frame: Frame, stuck: chess.SquareSet) -> dict[int, Choice]:
    """Return what the frame's player may do now, without the tries that are known to fail.

    `stuck` holds the pieces that the moderator has said cannot move in this turn.
    """
    color = frame.view.to_move
    if frame.status != "active" or frame.you != color:
        return {}
    board = visible_board(frame)
    actions: dict[int, Choice] = {ASK_ANY_ACTION: ASK_ANY} if frame.can_ask_any else {}
    for move in tries(frame):
        source, target = move.from_square, move.to_square
        is_denied = frame.cannot_capture_with_pawn and is_pawn_capture(board, source, target)
        if is_denied or source in stuck or move.uci()[:4] in frame.failed_tries:
            continue
        for promotion in (chess.QUEEN, *_UNDERPROMOTIONS) if move.promotion else (None,):
            each = chess.Move(source, target, promotion)
            actions[action_of(each, color)] = each
    return actions
