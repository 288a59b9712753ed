"""Failed tries that the player knew to be impossible.

They have a call of their own, so that nobody can fake an `illegal_move`. Both players hear it, so
nothing here reads more than the mover's own pieces and what the mover has been told.
"""

from itertools import takewhile

import chess

from halfboard.game.calls import StoredCall
from halfboard.game.state import Game
from halfboard.rules.kriegspiel import could_answer_check, is_pawn_capture


def is_nonsense(game: Game, move: chess.Move) -> bool:
    """Judge a try that has failed, although the mover's own pieces allow it."""
    return any(_GROUNDS[ground](game, move) for ground in game.ruleset.nonsense)


def _is_repeated(game: Game, move: chess.Move) -> bool:
    squares = chess.square_name(move.from_square), chess.square_name(move.to_square)
    return any((tried.source, tried.target) == squares for tried in game.attempts_this_turn)


def _is_denied_pawn_capture(game: Game, move: chess.Move) -> bool:
    if not is_pawn_capture(game.board, move.from_square, move.to_square):
        return False
    named = [square for call in _calls_since(game, game.ply) for square in call.squares]
    is_unnamed = bool(named) and chess.square_name(move.from_square) not in named
    return game.is_told_no_pawn_captures or is_unnamed


def _ignores_check(game: Game, move: chess.Move) -> bool:
    directions = [each for call in _calls_since(game, game.ply - 1) for each in call.directions]
    return bool(directions) and not could_answer_check(game.board, move, directions)


def _calls_since(game: Game, ply: int) -> list[StoredCall]:
    return list(takewhile(lambda call: call.ply >= ply, reversed(game.calls)))


_GROUNDS = {
    "repeat": _is_repeated,
    "pawn_capture": _is_denied_pawn_capture,
    "check": _ignores_check,
}
