"""A whole blind game, turn by turn, through the engines."""

import asyncio
from functools import partial

import chess

from halfboard.analysis.analyser import Progress
from halfboard.analysis.artifact import Artifact, Classification
from halfboard.analysis.engine import Engine
from halfboard.analysis.fair.artifact import FAIR_VERSION, FairPly, FairReview, Luck, Verdict
from halfboard.analysis.fair.knowledge import Turn, turns_of
from halfboard.analysis.fair.weighing import Worths, weigh
from halfboard.analysis.judgement import winning_chances
from halfboard.analysis.pool import EnginePool, Ticket
from halfboard.records.details import Details
from halfboard.records.record import Record

SAMPLES = 24
NODES_SHARE = 0.25
"""Of the open analysis's budget for a position. It is set per turn, and not per game, so that how
a game went on cannot change an earlier verdict."""
MIN_NODES = 3000
"""With fewer, Stockfish may stop before it has looked at every move once."""
TURNS_AT_ONCE = 4


async def review_fairly(
    pool: EnginePool,
    record: Record,
    details: Details,
    open_analysis: Artifact,
    *,
    ticket: Ticket | None = None,
    on_progress: Progress = lambda done, total: None,
) -> FairReview:
    """The open analysis gives the budget, and tells luck once the verdicts stand."""
    ticket = ticket or Ticket()
    nodes = max(MIN_NODES, round(open_analysis.nodes * NODES_SHARE))
    turns, one_at_a_time = turns_of(record, details), asyncio.Lock()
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
            samples = await pool.run(partial(_worths, turn, boards, nodes), ticket)
            seeing_all = open_analysis.plies[turn.frame.view.ply].classification
            plies.append(_judged(turn, samples, seeing_all))
            on_progress(len(plies), len(record.moves))

    try:
        async with asyncio.TaskGroup() as group:
            for _ in range(TURNS_AT_ONCE):
                group.create_task(work())
    except ExceptionGroup as failed:
        raise failed.exceptions[0] from None
    plies.sort(key=lambda ply: ply.ply)
    return FairReview(FAIR_VERSION, open_analysis.engine, SAMPLES, nodes, plies)


async def _worths(
    turn: Turn, boards: list[chess.Board], nodes: int, engine: Engine
) -> list[Worths]:
    samples: list[Worths] = []
    for board in boards:
        lines = await engine.search(board, nodes, lines=board.legal_moves.count())
        worths = {
            line.moves[0]: (1 + winning_chances(line.score.relative)) / 2
            for line in lines
            if turn.allows(chess.Move.from_uci(line.moves[0]))
        }
        if turn.move.uci() in worths:
            samples.append(worths)
    return samples


def _judged(turn: Turn, samples: list[Worths], seeing_all: Classification) -> FairPly:
    verdict, loss, margin, best = weigh(turn.move.uci(), samples)
    return FairPly(
        ply=turn.frame.view.ply + 1,
        by=turn.frame.view.to_move,
        move=turn.move.uci(),
        verdict=verdict,
        luck=_luck(verdict, seeing_all),
        loss=loss,
        margin=margin,
        best=best,
        samples=len(samples),
        heat=tuple(round(100 * chance) for chance in turn.heat()),
    )


def _luck(verdict: Verdict, seeing_all: Classification) -> Luck | None:
    if verdict == "sound" and seeing_all in ("mistake", "blunder"):
        return "unlucky"
    return "lucky" if verdict == "bad" and seeing_all == "best" else None
