import random

import chess
import pytest

STARTS = [
    chess.STARTING_FEN,
    "r3k2r/pppq1ppp/2n2n2/3pp3/3PP3/2N2N2/PPPQ1PPP/R3K2R b KQkq - 0 9",
    "4k3/1P1p1pP1/8/2P1P3/1p3p2/8/p1P1P2p/4K3 w - - 0 40",
    "7k/5K1p/8/6P1/8/8/1P6/2B5 w - - 0 1",
]


@pytest.fixture(scope="module")
def positions():
    rng, boards = random.Random(1), []
    for fen in STARTS * 6:
        board = chess.Board(fen)
        while len(board.move_stack) < 50 and (moves := list(board.legal_moves)):
            boards.append(board.copy(stack=False))
            board.push(rng.choice(moves))
    return boards
