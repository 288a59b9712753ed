"""Analysing every position of a game, and classifying its moves."""

from collections.abc import Callable, Sequence
from functools import partial

import chess
from chess.engine import Cp, Mate, PovScore

from halfboard.analysis.fog import search_in_fog
from halfboard.analysis.judgement import centipawn_loss, classify
from halfboard.engine.pool import EnginePool
from halfboard.engine.slots import Priority
from halfboard.engine.uci import Engine, Line
from halfboard.protocol.analysis import ANALYSIS_VERSION, Artifact, Evaluation, Ply
from halfboard.rules.fen import board_after
from halfboard.rules.fog import FogBoard
from halfboard.rules.types import COLORS, Color, side
from halfboard.rules.variant import STANDARD, Variant
from halfboard.runtime.tasks import task_group

RUN_LENGTH = 20
"""How many consecutive positions one engine searches, starting from a cleared hash. It is fixed so
that the result does not depend on the number of engines, and small so that one game uses several
engines and urgent work does not wait long.
"""

OnProgress = Callable[[int, int], None]
"""Called with the number of positions done, and the total."""


async def analyse(
    pool: EnginePool,
    start_fen: str,
    moves: Sequence[str],
    nodes: int,
    *,
    variant: Variant = STANDARD,
    priority: Priority | None = None,
    on_progress: OnProgress = lambda done, total: None,
) -> Artifact:
    """Return the artifact of a legal game. Raises `OperatorError` if Stockfish cannot be run."""
    priority = priority or Priority()
    total = len(moves) + 1
    lines: dict[int, Line] = {}

    async def search_run(first: int, engine: Engine) -> str:
        last = min(first + RUN_LENGTH, total) - 1
        board = board_after(start_fen, moves[:last], variant)
        # Backwards, so that the hash carries what happened later into each earlier position.
        for index in range(last, first - 1, -1):
            ending = _ending(board, variant) if index == len(moves) else None
            lines[index] = ending or await _search(engine, board, nodes)
            on_progress(len(lines), total)
            if index:
                board.pop()
        return engine.name

    async with task_group() as group:
        runs = [
            group.create_task(pool.run(partial(search_run, first), priority))
            for first in range(0, total, RUN_LENGTH)
        ]

    plies, acpl = _judge(
        moves, [lines[index] for index in range(total)], chess.Board(start_fen).turn
    )
    return Artifact(ANALYSIS_VERSION, runs[0].result(), nodes, acpl, plies)


async def evaluate(pool: EnginePool, board: chess.Board, nodes: int) -> Evaluation:
    async def search(engine: Engine) -> Evaluation:
        score, moves = await _search(engine, board, nodes)
        white, best = score.white(), moves[0] if moves else None
        return Evaluation(white.score(), white.mate(), best, moves, engine.name, nodes)

    return await pool.run(search, Priority())


async def _search(engine: Engine, board: chess.Board, nodes: int) -> Line:
    if isinstance(board, FogBoard):
        return await search_in_fog(engine, board, nodes)
    return (await engine.search(board, nodes))[0]


def _ending(board: chess.Board, variant: Variant) -> Line | None:
    """Score the endings that Stockfish does not know, or it would misjudge the last move."""
    if variant.stalemate_loses and board.is_stalemate():
        return Line(PovScore(Mate(0), board.turn), ())
    is_drawn = board.is_insufficient_material() or board.is_repetition() or board.is_fifty_moves()
    return Line(PovScore(Cp(0), board.turn), ()) if is_drawn else None


def _judge(
    moves: Sequence[str], lines: list[Line], first_mover: chess.Color
) -> tuple[list[Ply], dict[Color, int]]:
    plies = []
    losses: dict[chess.Color, list[int]] = {chess.WHITE: [], chess.BLACK: []}
    for index, move in enumerate(moves):
        mover = first_mover == (index % 2 == 0)
        (before, pv), (after, _) = lines[index], lines[index + 1]
        scores = before.pov(mover), after.pov(mover)
        losses[mover].append(centipawn_loss(*scores))
        verdict = "best" if move == pv[0] else classify(*scores)
        white = after.white()
        plies.append(Ply(index + 1, move, white.score(), white.mate(), pv[0], pv, verdict))
    return plies, {color: _mean(losses[side(color)]) for color in COLORS}


def _mean(values: list[int]) -> int:
    return round(sum(values) / len(values)) if values else 0
