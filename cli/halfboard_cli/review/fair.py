"""`halfboard analyse --fair`: the coach's review of each game, as a table or as JSON."""

import asyncio
import sys
from collections.abc import Iterable

import chess
import msgspec
from rich.console import Console
from rich.table import Table
from rich.text import Text

from halfboard.analysis.analyser import analyse
from halfboard.coach.pool import CoachPool
from halfboard.coach.review import with_luck
from halfboard.engine.pool import EnginePool
from halfboard.engine.slots import Priority
from halfboard.pgn.game import PgnGame
from halfboard.protocol.fair_review import FairReview, FaultReason
from halfboard.records.imports.reading import Import
from halfboard_cli.review.outputs import title_of


async def review_in_order(games: Iterable[Import], nodes: int, workers: int, as_json: bool) -> None:
    async with EnginePool(workers) as engines, CoachPool(workers) as coach:
        for each in games:
            game = each.game
            with_sight = analyse(engines, game.start_fen, game.moves, nodes, variant=game.variant)
            review = with_luck(
                *await asyncio.gather(coach.review(each.archived, Priority()), with_sight)
            )
            if as_json:
                sys.stdout.buffer.write(msgspec.json.encode(review) + b"\n")
            else:
                _report(game, review)
            sys.stdout.flush()


def _report(game: PgnGame, review: FairReview) -> None:
    faults = Table("Move", "Verdict", "Loss", "Plan", "Why", box=None, header_style="dim")
    board = game.start_board()
    for ply in review.plies:
        move = chess.Move.from_uci(ply.move)
        if ply.reasons:
            why = "\n".join(map(_in_short, ply.reasons))
            loss, plan = f"{ply.loss:.0%}", " ".join(ply.plan)
            faults.add_row(board.variation_san([move]), ply.verdict, loss, plan, why)
        board.push(move)
    console = Console()
    console.print(Text(f"Game {game.number}: {title_of(game)}", "bold"))
    console.print(faults if faults.rows else " The coach faults no move.", "")


def _in_short(reason: FaultReason) -> str:
    facts = [
        reason.piece and chess.piece_name(chess.PIECE_SYMBOLS.index(reason.piece)),
        reason.square,
        reason.chance and f"{reason.chance:.0%}",
        reason.call and f"{reason.call} at ply {reason.ply}",
    ]
    told = ", ".join(str(fact) for fact in facts if fact)
    return f"{reason.move}: {reason.kind}{f' ({told})' if told else ''}".replace("_", " ")
