"""A lone king to mate. It runs by its own dice, and leans towards the centre."""

import random
from collections import deque
from collections.abc import Iterator

import chess

from halfboard.coach.retries import command_for
from halfboard.game.commands import Commit, Create
from halfboard.game.events import Seat
from halfboard.game.state import Game
from halfboard.protocol.drills import Ending, MatingDrill
from halfboard.protocol.frames import Frame
from halfboard.records.reenactment import Step, next_step
from halfboard.rules.rulesets import RulesName
from halfboard.rules.types import COLORS
from halfboard.views.game import view

RULES: RulesName = "wild16"
"""Tries are free, checks are told with their direction, and fifty moves draw."""
_PIECES: dict[Ending, str] = {"queen": "KQk", "rook": "KRk", "two_rooks": "KRRk"}
_NEAREST_AT_START = 3
_LIKING_FOR_CENTRE = 2.0


def frame_in(drill: MatingDrill) -> Frame:
    """Raises `Refusal` wherever a game would."""
    (last,) = deque(steps_in(drill), maxlen=1)
    return view(last.game, "w", 0)


def steps_in(drill: MatingDrill) -> Iterator[Step]:
    seats = {color: Seat(color, color) for color in COLORS}
    yield (step := next_step(None, Create("blind", _start(drill), None, seats, rules=RULES)))
    for tried in drill.tries:
        steps = list(steps_after(step.game, tried, drill.seed))
        yield from steps
        step = steps[-1]


def steps_after(game: Game, tried: str, dice: int | str) -> Iterator[Step]:
    """Yield White's try and, if that was a move, the king's reply."""
    yield (step := next_step(game, command_for("w", tried)))
    if step.game.to_move == "b" and not step.game.is_over:
        reply = _reply(step.game.board, random.Random(f"{dice} {step.game.ply}"))
        yield next_step(step.game, Commit.of("b", reply.uci()))


def _start(drill: MatingDrill) -> str:
    rng, men = random.Random(f"{drill.ending} {drill.seed}"), _PIECES[drill.ending]
    while True:
        *own, king = squares = rng.sample(chess.SQUARES, len(men))
        board = chess.Board(None)
        board.set_piece_map(dict(zip(squares, map(chess.Piece.from_symbol, men), strict=True)))
        is_apart = all(chess.square_distance(at, king) >= _NEAREST_AT_START for at in own)
        if is_apart and board.is_valid() and _from_centre(king) < 3:
            return board.fen()


def _reply(board: chess.Board, rng: random.Random) -> chess.Move:
    moves = list(board.generate_legal_captures()) or list(board.legal_moves)
    likings = [_LIKING_FOR_CENTRE ** -_from_centre(move.to_square) for move in moves]
    return rng.choices(moves, likings)[0]


def _from_centre(square: chess.Square) -> float:
    return max(abs(chess.square_file(square) - 3.5), abs(chess.square_rank(square) - 3.5))
