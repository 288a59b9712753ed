"""The facts that Kriegspiel rules announce: directions of checks, and pawn captures."""

from collections.abc import Sequence
from typing import Literal

import chess

Direction = Literal["rank", "file", "long_diagonal", "short_diagonal", "knight"]


def check_directions(board: chess.Board) -> tuple[Direction, ...]:
    """Return the directions of the checks on the mover, sorted so that order reveals nothing."""
    kings = board.pieces(chess.KING, board.turn)
    return tuple(sorted(direction(king, giver) for king in kings for giver in board.checkers()))


def direction(king: chess.Square, giver: chess.Square) -> Direction:
    file, rank = chess.square_file(king), chess.square_rank(king)
    across, along = chess.square_file(giver) - file, chess.square_rank(giver) - rank
    if not across or not along:
        return "rank" if across else "file"
    if abs(across) != abs(along):
        return "knight"
    # One diagonal's length is odd and the other's even, so they are never equal.
    rising_is_longer = abs(file - rank) < abs(file + rank - 7)
    return "long_diagonal" if (across == along) == rising_is_longer else "short_diagonal"


def could_answer_check(
    board: chess.Board, move: chess.Move, directions: Sequence[Direction]
) -> bool:
    """Return whether a try might end a check so announced, judging by the mover's pieces alone."""
    source, target = move.from_square, move.to_square
    own = board.occupied_co[board.turn]
    king = chess.msb(board.kings & own)
    if source == king:
        return chess.square_distance(source, target) == 1
    if len(directions) > 1:
        return False

    def is_called(square: chess.Square) -> bool:
        return direction(king, square) == directions[0]

    pawn_takes = is_pawn_capture(board, source, target)
    if directions[0] == "knight":
        may_take = pawn_takes or board.piece_type_at(source) != chess.PAWN
        return may_take and target in chess.SquareSet(chess.BB_KNIGHT_ATTACKS[king])
    if pawn_takes and chess.square_rank(target) == (5 if board.turn else 2):
        passed = chess.square(chess.square_file(target), chess.square_rank(source))
        if passed in chess.SquareSet(chess.BB_PAWN_ATTACKS[board.turn][king]) and is_called(passed):
            return True  # en passant
    return is_called(target) and not chess.between(king, target) & own


def pawn_capture_sources(board: chess.Board) -> list[str]:
    """Return the pawn's square for each legal pawn capture. One that promotes counts once."""
    captures = board.generate_legal_captures(board.pawns)
    return sorted(uci[:2] for uci in {move.uci()[:4] for move in captures})


def is_pawn_capture(board: chess.Board, source: chess.Square, target: chess.Square) -> bool:
    changes_file = chess.square_file(source) != chess.square_file(target)
    return changes_file and board.piece_type_at(source) == chess.PAWN
