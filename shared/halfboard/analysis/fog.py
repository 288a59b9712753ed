"""Scoring a Fog of War position with an engine that knows only chess.

Stockfish cannot be given a king that can be taken, so those positions are judged here. A mate
counts the moves until the king is taken, which is one more than until checkmate.
"""

import chess
from chess.engine import Cp, Mate, PovScore

from halfboard.engine.uci import Engine, Line
from halfboard.rules.advance import advanced


async def search_in_fog(engine: Engine, board: chess.Board, nodes: int) -> Line:
    if capture := _king_capture(board):
        return Line(PovScore(Mate(1), board.turn), (capture.uci(),))
    moves = list(board.legal_moves)
    if not moves:
        return Line(PovScore(Mate(0) if board.is_variant_loss() else Cp(0), board.turn), ())

    # Without the history, which may hold moves that are illegal in chess.
    as_chess = chess.Board(board.fen())
    if any(as_chess.legal_moves):
        (line,) = await engine.search(as_chess, nodes)
        return _one_move_longer(line, board.turn)
    # Checkmate or stalemate in chess. Here only castling can save the king.
    move = next((it for it in moves if not _king_capture(advanced(board, it))), moves[0])
    score, rest = await search_in_fog(engine, advanced(board, move), nodes)
    return Line(score, (move.uci(), *rest))


def _king_capture(board: chess.Board) -> chess.Move | None:
    return next(
        board.generate_legal_moves(to_mask=board.kings & ~board.occupied_co[board.turn]), None
    )


def _one_move_longer(line: Line, turn: chess.Color) -> Line:
    mate = line.score.relative.mate()
    return (
        line._replace(score=PovScore(Mate(mate + (1 if mate > 0 else -1)), turn)) if mate else line
    )
