import random

import chess
import pytest

from halfboard.rules.endings import could_mate, position_key
from halfboard.rules.locked_pawns import is_locked_out

WALL = "p1p1p1p1/P1P1P1P1"
ZIGZAG = "1p1p1p1p/pPpPpPpP/P1P1P1P1"


@pytest.mark.parametrize(
    "fen",
    [
        f"4k3/8/8/{WALL}/8/8/4K3 w",
        "4k3/8/8/1p2p2p/1P2P2P/8/8/4K3 w",
        f"4k3/8/8/{WALL}/8/P7/4K3 b",
        f"4kb2/8/{ZIGZAG}/8/8/4KB2 w",
        f"4k3/8/8/{WALL}/8/8/4KB2 w",
    ],
)
def test_nobody_mates_behind_locked_pawns(fen):
    board = chess.Board(fen)
    assert board.is_valid()
    assert [could_mate(board, color) for color in chess.COLORS] == [False, False]


@pytest.mark.parametrize(
    ("fen", "why"),
    [
        ("4k3/8/8/p1p1p3/P1P1P3/8/8/4K3 w", "the kings walk round"),
        (f"4k3/8/8/{WALL}/8/1P6/4K3 w", "a pawn has a break"),
        (f"4k3/8/8/{WALL}/8/8/4KR2 w", "a rook passes"),
        (f"4k3/8/8/{WALL}/8/8/2B1K3 w", "a bishop takes a pawn"),
        (f"4k3/8/{ZIGZAG}/8/8/4KN2 w", "a knight takes a pawn"),
        (f"4k3/8/{ZIGZAG}/8/8/4K3 w - a6", "en passant"),
        (f"4k3/8/1K6/{WALL}/8/8/8 w", "a king is behind the pawns"),
    ],
)
def test_a_position_that_can_open_is_not_locked(fen, why):
    assert could_mate(chess.Board(fen), chess.WHITE), why


def random_wall(rng):
    board = chess.Board(None)
    rank = rng.randint(2, 4)
    for file in range(rng.randrange(2), 8, rng.choice([2, 3])):
        board.set_piece_at(chess.square(file, rank - (rng.random() < 0.1)), chess.Piece(1, True))
        board.set_piece_at(chess.square(file, rank + 1), chess.Piece(1, False))
    for symbol in "Kk" + rng.choice(["", "", "B", "b"]):
        square = rng.choice([*chess.SquareSet(~board.occupied & chess.BB_ALL)])
        board.set_piece_at(square, chess.Piece.from_symbol(symbol))
    return board


def reaches_mate_or_capture(start, most=20_000):
    """Visit every position that can arise."""
    seen, waiting = {position_key(start)}, [start]
    while waiting:
        board = waiting.pop()
        if board.is_checkmate() or chess.popcount(board.pawns) < chess.popcount(start.pawns):
            return True
        for move in board.legal_moves:
            after = board.copy(stack=False)
            after.push(move)
            if (key := position_key(after)) not in seen:
                seen.add(key)
                waiting.append(after)
        assert len(seen) < most
    return False


def test_a_full_search_agrees():
    rng = random.Random(1)
    boards = (board for _ in range(150) if (board := random_wall(rng)).is_valid())
    locked = [it for it in boards if all(is_locked_out(it, color) for color in chess.COLORS)]
    assert len(locked) >= 5
    assert [board.fen() for board in locked[:5] if reaches_mate_or_capture(board)] == []
