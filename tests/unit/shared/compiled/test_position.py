import random

import chess
import pytest

from halfboard.compiled.army import army_of, kind_at
from halfboard.compiled.bitboards import signed
from halfboard.compiled.position import (
    DIRECTION_BITS,
    Position,
    after,
    can_move,
    check_directions,
    is_legal,
    pawn_captures,
)
from halfboard.rules import kriegspiel
from halfboard.rules.fog import FogBoard

CROWDED = "r3k2r/pPppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PpPBBPPP/R3K2R w KQkq - 0 1"


def position_of(board):
    rights = board.clean_castling_rights() | (1 << board.ep_square if board.ep_square else 0)
    armies = army_of(board, board.turn), army_of(board, not board.turn)
    return Position(*armies, int(board.turn), signed(rights), not isinstance(board, FogBoard))


@pytest.mark.parametrize("kind", [chess.Board, FogBoard])
@pytest.mark.parametrize("seed", range(4))
def test_it_agrees_with_python_chess_through_random_games(kind, seed):
    rng, board = random.Random(seed), kind(CROWDED if seed % 2 else chess.STARTING_FEN)
    while board.ply() < 50 and not board.is_game_over():
        position = position_of(board)
        legal = [it for it in board.legal_moves if it.promotion in (None, chess.QUEEN)]
        for source in {rng.choice(legal).from_square, board.king(board.turn)}:
            found = {target for target in chess.SQUARES if is_legal(position, source, target)}
            assert found == {it.to_square for it in legal if it.from_square == source}, board.fen()
        assert can_move(position, -1)
        assert pawn_captures(position)[0] == len(kriegspiel.pawn_capture_sources(board))
        directions = {DIRECTION_BITS[it] for it in kriegspiel.check_directions(board)}
        assert check_directions(position) == sum(directions)

        special = [it for it in legal if board.is_castling(it) or board.is_en_passant(it)]
        move = rng.choice(special or legal)
        piece = kind_at(position.mover, move.from_square)
        reached = after(position, piece, move.from_square, move.to_square)
        board.push(move)
        assert reached[:3] == position_of(board)[:3], board.fen()
        assert reached.rights & signed(chess.BB_BACKRANKS) == signed(board.clean_castling_rights())
