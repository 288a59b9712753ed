"""Running the fair review of a blind game: sample each turn's positions and search them."""

from __future__ import annotations

import asyncio
from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

import chess

from halfboard.analysis.analyser import OnProgress
from halfboard.analysis.fair.assessment import WinChances, assess
from halfboard.analysis.judgement import winning_chances
from halfboard.engine.pool import EnginePool, Priority
from halfboard.engine.uci import Engine
from halfboard.protocol.analysis import Artifact, Classification
from halfboard.protocol.fair_review import FAIR_VERSION, FairPly, FairReview, FairVerdict, Luck
from halfboard.records.details import Details
from halfboard.records.record import Record
from halfboard.runtime.tasks import task_group

if TYPE_CHECKING:
    from halfboard.analysis.fair.knowledge import Turn

SAMPLES = 24
NODES_SHARE = 0.25
"""The budget for a sample, as a share of the ordinary analysis's budget for a position. It does not
depend on the game's length, so later moves cannot change an earlier verdict.
"""
MIN_NODES = 3000
"""With fewer, Stockfish may stop before it has looked at every move once."""
TURNS_AT_ONCE = 4


async def review_fairly(
    pool: EnginePool,
    record: Record,
    details: Details,
    open_analysis: Artifact,
    *,
    priority: Priority | None = None,
    on_progress: OnProgress = lambda done, total: None,
) -> FairReview:
    """Review every move. The ordinary analysis only sets the budget and marks luck."""
    priority = priority or Priority()
    nodes = max(MIN_NODES, round(open_analysis.nodes * NODES_SHARE))
    turns, one_at_a_time = _turns(record, details), asyncio.Lock()
    plies: list[FairPly] = []

    def prepare_next() -> tuple[Turn, list[chess.Board]] | None:
        turn = next(turns, None)
        return (turn, turn.sample(SAMPLES)) if turn else None

    async def work() -> None:
        while True:
            async with one_at_a_time:
                prepared = await asyncio.to_thread(prepare_next)
            if prepared is None:
                return
            turn, boards = prepared
            samples = await pool.run(partial(_win_chances, turn, boards, nodes), priority)
            open_verdict = open_analysis.plies[turn.frame.view.ply].classification
            plies.append(_judged(turn, samples, open_verdict))
            on_progress(len(plies), len(record.moves))

    async with task_group() as group:
        for _ in range(TURNS_AT_ONCE):
            group.create_task(work())
    plies.sort(key=lambda ply: ply.ply)
    return FairReview(FAIR_VERSION, open_analysis.engine, SAMPLES, nodes, plies)


def _turns(record: Record, details: Details) -> Iterator[Turn]:
    # Loading compiled code is slow, so it waits for the first review, and is done on its thread.
    from halfboard.analysis.fair.knowledge import turns_of

    yield from turns_of(record, details)


async def _win_chances(
    turn: Turn, boards: list[chess.Board], nodes: int, engine: Engine
) -> list[WinChances]:
    samples: list[WinChances] = []
    for board in boards:
        lines = await engine.search(board, nodes, lines=board.legal_moves.count())
        chances = {
            line.moves[0]: (1 + winning_chances(line.score.relative)) / 2
            for line in lines
            if turn.allows(chess.Move.from_uci(line.moves[0]))
        }
        if turn.move.uci() in chances:
            samples.append(chances)
    return samples


def _judged(turn: Turn, samples: list[WinChances], open_verdict: Classification) -> FairPly:
    verdict, loss, margin, best = assess(turn.move.uci(), samples)
    return FairPly(
        ply=turn.frame.view.ply + 1,
        by=turn.frame.view.to_move,
        move=turn.move.uci(),
        verdict=verdict,
        luck=_luck(verdict, open_verdict),
        loss=loss,
        margin=margin,
        best=best,
        samples=len(samples),
        heat=tuple(round(100 * chance) for chance in turn.heat()),
    )


def _luck(verdict: FairVerdict, open_verdict: Classification) -> Luck | None:
    if verdict == "sound" and open_verdict in ("mistake", "blunder"):
        return "unlucky"
    return "lucky" if verdict == "bad" and open_verdict == "best" else None
