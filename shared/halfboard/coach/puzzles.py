"""Puzzles from a blind or fog game: its bad moves, to be played again with the pieces hidden."""

import chess

from halfboard.coach.review import faults_in
from halfboard.protocol.analysis import Puzzle
from halfboard.protocol.fair_review import ANY, LAST_PLY_TO_RETRY, FairReview
from halfboard.records.record import Record
from halfboard.rules.fen import board_after
from halfboard.rules.rulebooks import rulebook_for
from halfboard.rules.types import COLORS

MOST_A_SIDE = 4


def puzzles_in(record: Record, review: FairReview) -> list[Puzzle]:
    """A puzzle's `solution` is the move that the coach's plan would have come to."""
    faults = faults_in(review.plies)
    bad = [each for each in faults if each.verdict == "bad" and each.ply <= LAST_PLY_TO_RETRY]
    variant, puzzles = rulebook_for(record.mode, record.rules).variant, []
    for color in COLORS:
        for judged in [each for each in bad if each.by == color][:MOST_A_SIDE]:
            made = judged.ply - 1
            board = board_after(record.start_fen, record.moves[:made], variant)
            legal = [
                it for it in judged.plan if it != ANY and board.is_legal(chess.Move.from_uci(it))
            ]
            if legal and legal[0] != judged.move:
                name, solution = f"{record.id}-blind-{made}", (legal[0],)
                puzzles.append(
                    Puzzle(
                        name, record.id, made, board.fen(), solution, judged.move, (), blind=True
                    )
                )
    return sorted(puzzles, key=lambda puzzle: puzzle.ply)
