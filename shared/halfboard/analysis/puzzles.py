"""Puzzles from a game: places where one move alone was winning, and another was played."""

from functools import partial

import chess
from chess.engine import Cp, Mate, Score

from halfboard.analysis.judgement import winning_chances
from halfboard.engine.pool import EnginePool
from halfboard.engine.slots import Priority
from halfboard.engine.uci import Engine, Line
from halfboard.protocol.analysis import Artifact, Ply, Puzzle
from halfboard.records.listed_puzzle import without_repeats
from halfboard.records.record import Record
from halfboard.rules.fen import board_after

MAX_CANDIDATES_A_SIDE = 4
MAX_SOLVER_MOVES = 3
WINNING = Cp(200)
CRUSHING = Cp(600)
CLEAR_LEAD = 0.35
"""How far the best move's winning chances must stand above the second best's."""


async def find_puzzles(
    pool: EnginePool, record: Record, artifact: Artifact, priority: Priority
) -> list[Puzzle]:
    """A game with hidden pieces has the coach's puzzles instead."""
    if record.mode != "vanilla":
        return []
    first_mover = chess.Board(record.start_fen).turn
    puzzles = []
    for parity in (0, 1):
        mover = first_mover == (parity == 0)
        missed = _missed_wins(artifact, artifact.plies[parity::2], mover)
        puzzles += [
            await pool.run(partial(_compose, record, ply, artifact.nodes), priority)
            for ply in missed[:MAX_CANDIDATES_A_SIDE]
        ]
    return without_repeats(puzzle for puzzle in puzzles if puzzle)


def _missed_wins(artifact: Artifact, plies: list[Ply], mover: chess.Color) -> list[Ply]:
    """Return the first miss of each move, then the repeats, so that these crowd out no other."""
    first: dict[str | None, Ply] = {}
    repeats = []
    for ply in plies:
        is_fault = ply.classification in ("mistake", "blunder")
        if is_fault and _was_winning(artifact, ply, mover):
            if ply.best in first:
                repeats.append(ply)
            first.setdefault(ply.best, ply)
    return [*first.values(), *repeats]


def _was_winning(artifact: Artifact, ply: Ply, mover: chess.Color) -> bool:
    if ply.ply == 1:
        return True  # The artifact has no score for the start, so the engine is asked.
    before = artifact.plies[ply.ply - 2]
    score = Mate(before.mate) if before.mate is not None else Cp(before.cp or 0)
    return (score if mover else -score) >= WINNING


async def _compose(record: Record, missed: Ply, nodes: int, engine: Engine) -> Puzzle | None:
    made = missed.ply - 1
    # The solver sees only the position, so the solution must not depend on the moves before it.
    start = board_after(record.start_fen, record.moves[:made]).copy(stack=False)
    board, score = start.copy(), None
    reply: tuple[str, ...] = ()
    for _ in range(MAX_SOLVER_MOVES):
        asked = board.copy()
        for move in reply:
            asked.push_uci(move)
        line = _only_win(await engine.search(asked, nodes, lines=2), asked.turn)
        if line is None:
            break
        board, score, reply = asked, score or line.score.relative, line.moves[1:2]
        board.push_uci(line.moves[0])
        if not reply:
            break

    solution = tuple(move.uci() for move in board.move_stack)
    if score is None or solution[0] == missed.move:
        return None
    themes = _themes(board, score)
    return Puzzle(
        f"{record.id}-{made}", record.id, made, start.fen(), solution, missed.move, themes
    )


def _only_win(lines: list[Line], solver: chess.Color) -> Line | None:
    best, *others = (line.score.pov(solver) for line in lines)
    if best == Mate(1):
        return lines[0]  # Any mate in one solves it, so a second is no flaw.
    if best < WINNING or not others:
        return None
    return lines[0] if winning_chances(best) - winning_chances(others[0]) >= CLEAR_LEAD else None


def _themes(solved: chess.Board, score: Score) -> tuple[str, ...]:
    moves = (len(solved.move_stack) + 1) // 2
    if solved.is_checkmate():
        aim = ["mate", f"mateIn{moves}"]
    else:
        aim = ["crushing" if score >= CRUSHING else "advantage"]
    promotes = any(move.promotion for move in solved.move_stack[::2])
    return (*aim, ("oneMove", "short", "long")[moves - 1], *["promotion"] * promotes)
