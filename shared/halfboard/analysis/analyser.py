"""Analysing every position of a game, and classifying its moves."""

import asyncio
from collections.abc import Callable, Sequence
from functools import partial

import chess
from chess.engine import Cp, PovScore

from halfboard.analysis.judgement import centipawn_loss, classify
from halfboard.engine.pool import EnginePool, Priority
from halfboard.engine.uci import Engine, Line
from halfboard.protocol.analysis import ANALYSIS_VERSION, Artifact, Evaluation, Ply
from halfboard.rules.fen import board_after
from halfboard.rules.types import COLORS, Color, side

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
    priority: Priority | None = None,
    on_progress: OnProgress = lambda done, total: None,
) -> Artifact:
    """Return the artifact of a legal game. Raises `OperatorError` if Stockfish cannot be run."""
    priority = priority or Priority()
    total = len(moves) + 1
    lines: dict[int, Line] = {}

    async def search_run(first: int, engine: Engine) -> str:
        last = min(first + RUN_LENGTH, total) - 1
        board = board_after(start_fen, moves[:last])
        # Backwards, so that the hash carries what happened later into each earlier position.
        for index in range(last, first - 1, -1):
            is_drawn = index == len(moves) and _is_drawn(board)
            lines[index] = _DRAWN if is_drawn else (await engine.search(board, nodes))[0]
            on_progress(len(lines), total)
            if index:
                board.pop()
        return engine.name

    try:
        async with asyncio.TaskGroup() as group:
            runs = [
                group.create_task(pool.run(partial(search_run, first), priority))
                for first in range(0, total, RUN_LENGTH)
            ]
    except ExceptionGroup as failed:
        raise failed.exceptions[0] from None

    plies, acpl = _judge(
        moves, [lines[index] for index in range(total)], chess.Board(start_fen).turn
    )
    return Artifact(ANALYSIS_VERSION, runs[0].result(), nodes, acpl, plies)


async def evaluate(pool: EnginePool, board: chess.Board, nodes: int) -> Evaluation:
    async def search(engine: Engine) -> Evaluation:
        score, moves = (await engine.search(board, nodes))[0]
        white, best = score.white(), moves[0] if moves else None
        return Evaluation(white.score(), white.mate(), best, moves, engine.name, nodes)

    return await pool.run(search, Priority())


_DRAWN = Line(PovScore(Cp(0), chess.WHITE), ())


def _is_drawn(board: chess.Board) -> bool:
    """Stockfish does not score these as draws, and would miss a last move that gave up the win."""
    return board.is_insufficient_material() or board.is_repetition() or board.is_fifty_moves()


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
